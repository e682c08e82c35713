#include "core/base/files.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <random>
#include <system_error>

#include "core/base/error.hpp"

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace swingmap {
namespace fs = std::filesystem;
namespace {

std::string last_error() { return std::generic_category().message(errno); }

fs::path xdg_folder(const char* variable, const char* under_home) {
  const char* const chosen = std::getenv(variable);
  if (chosen != nullptr && fs::path(chosen).is_absolute()) return fs::path(chosen) / "swingmap";
  const char* const home = std::getenv("HOME");
  return (home != nullptr ? fs::path(home) : fs::temp_directory_path()) / under_home / "swingmap";
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      std::fopen(path.string().c_str(), "rb"), std::fclose);
  std::string bytes;
  std::array<char, 1 << 16> piece{};
  while (file && bytes.size() < most_bytes) {
    const std::size_t wanted = std::min(piece.size(), most_bytes - bytes.size());
    const std::size_t got = std::fread(piece.data(), 1, wanted, file.get());
    if (got == 0) break;
    bytes.append(piece.data(), got);
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw InputError("can't read {}: {}. Check the name.", path.string(), last_error());
  }
  return bytes;
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  std::error_code missing;
  const fs::file_status status = fs::status(path_, missing);
  if (fs::is_regular_file(status) && fs::is_symlink(path_)) path_ = fs::canonical(path_);
  // Renaming over a device or pipe would replace it.
  if (fs::is_regular_file(status) || !fs::exists(status)) {
    partial_ = path_.parent_path() / fmt::format(".swingmap-{:08x}.part", std::random_device()());
  }
  file_.reset(std::fopen(working_path().string().c_str(), "wb"));
  if (!file_) fail();
}

OutputFile::~OutputFile() {
  file_.reset();
  std::error_code ignored;
  if (!partial_.empty()) fs::remove(partial_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::seek(std::size_t offset) {
  if (std::fseek(file_.get(), static_cast<long>(offset), SEEK_SET) != 0) fail();
}

void OutputFile::commit() {
  if (std::fflush(file_.get()) != 0) fail();
#if __has_include(<unistd.h>)
  if (!partial_.empty() && fsync(fileno(file_.get())) != 0) fail();
#endif
  if (std::fclose(file_.release()) != 0) fail();
  if (partial_.empty()) return;
  std::error_code error;
  fs::rename(partial_, path_, error);
  errno = error.value();
  if (error) fail();
}

void OutputFile::fail() const {
  const bool full = errno == ENOSPC || errno == EFBIG;
  throw Failure("can't write {}: {}. {}", path_.string(), last_error(),
                full ? "Free some space or choose another disk."
                     : "Choose a file in a folder that exists and that you may write to.");
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

fs::path unused_path(const fs::path& wanted) {
  fs::path path = wanted;
  std::error_code missing;
  for (int copy = 2; fs::exists(fs::symlink_status(path, missing)); ++copy) {
    path.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), copy, wanted.extension().string()));
  }
  return path;
}

fs::path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
fs::path state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }
fs::path cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }

}  // namespace swingmap
