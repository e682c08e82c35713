#include "core/graph/code_cache.hpp"

#include <map>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/graph/llvm_ir.hpp"

namespace swingmap {
namespace {

namespace fs = std::filesystem;

/// The first line of a cached file; the object follows it. A copy under another name is not
/// trusted.
std::string header_for(const fs::path& path, std::string_view object) {
  return fmt::format("swingmap kernel 2 {} {}\n", path.filename().string(), checksum_text(object));
}

std::string recalled_object(const fs::path& path) {
  try {
    const std::string bytes = read_file(path, 1 << 26);
    std::string object = bytes.substr(bytes.find('\n') + 1);
    if (bytes.starts_with(header_for(path, object))) return object;
  } catch (const InputError&) {
    // It has not been compiled yet.
  }
  return {};
}

void remember_object(const fs::path& path, const std::string& object) {
  try {
    fs::create_directories(path.parent_path());
    write_file(path, header_for(path, object) + object);
    std::multimap<fs::file_time_type, fs::path> by_age;
    for (const auto& file : fs::directory_iterator(path.parent_path())) {
      by_age.emplace(file.last_write_time(), file.path());
    }
    for (; by_age.size() > most_cached_programs; by_age.erase(by_age.begin())) {
      fs::remove(by_age.begin()->second);
    }
  } catch (const std::runtime_error&) {
    // With nowhere to keep it, the next run compiles it again.
  }
}

}  // namespace

MachineCode machine_code(const Program& program, std::size_t block, const CpuTarget& target,
                         const fs::path& folder) {
  const std::size_t lane_bytes = program.arithmetic.real == Real::float32 ? 4 : 8;
  const bool is_interleaved = block > 1 && block * lane_bytes > target.vector_bytes;
  const std::string key = fmt::format("{} {} {} {}", compiler_name(), target.name, target.cpu,
                                      llvm_ir(program, block, "unnamed", is_interleaved));
  const std::string name =
      fmt::format("kernel_{:016x}{}", std::hash<std::string>()(key), checksum_text(key));
  std::string object = folder.empty() ? "" : recalled_object(folder / name);
  if (object.empty()) {
    object = compile_object(llvm_ir(program, block, name, is_interleaved), target);
    if (!folder.empty()) remember_object(folder / name, object);
  }
  return {object, name};
}

}  // namespace swingmap
