#include "core/base/files.hpp"

#include <zlib.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <random>
#include <system_error>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#ifndef _WIN32
#include <sys/file.h>
#include <unistd.h>
#endif

namespace swingmap {
namespace fs = std::filesystem;
namespace {

thread_local InputFiles* input_files = nullptr;

std::string last_error() { return std::generic_category().message(errno); }

/// A checksum stands for the name, which may already be as long as names can be.
std::string partial_prefix(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.empty() ? ".swingmap-" : ".swingmap-" + checksum_text(name) + "-";
}

/// Until the file is closed. Windows needs none, since it won't remove an open file.
bool try_lock([[maybe_unused]] std::FILE* file) {
#ifdef _WIN32
  return true;
#else
  return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
#endif
}

bool is_abandoned(const fs::path& partial) {
  const File file(std::fopen(partial.string().c_str(), "r+b"), std::fclose);
  return file && try_lock(file.get());
}

/// The mode counts too, since root may write anything.
bool is_read_only(const fs::path& path, fs::perms mode) {
  const auto writers = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  return (mode & writers) == fs::perms::none ||
         !File(std::fopen(path.string().c_str(), "ab"), std::fclose);
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

#ifdef _WIN32
constexpr bool is_windows = true;
#else
constexpr bool is_windows = false;
#endif

/// The folder that a variable names, or nothing.
fs::path folder_in(const char* variable) {
  const char* const text = std::getenv(variable);
  return text != nullptr && fs::path(text).is_absolute() ? text : "";
}

fs::path own_folder(const char* xdg_variable, const char* under_home,
                    const char* windows_variable) {
  fs::path folder = folder_in(xdg_variable);
  if (folder.empty() && is_windows) folder = folder_in(windows_variable);
  if (folder.empty())
    folder = (home_folder().empty() ? fs::temp_directory_path() : home_folder()) / under_home;
  return folder / "swingmap";
}

}  // namespace

File temporary_file() {
#ifdef _WIN32
  // Its tmpfile() writes to the root of the disk, which only an administrator may.
  const fs::path path =
      fs::temp_directory_path() / fmt::format("swingmap-{:08x}", std::random_device()());
  return {std::fopen(path.string().c_str(), "w+bD"), std::fclose};
#else
  return {std::tmpfile(), std::fclose};
#endif
}

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  const File file(std::fopen(path.string().c_str(), "rb"), std::fclose);
  std::string bytes;
  std::array<char, 1 << 13> piece{};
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

InputFiles::InputFiles() : before_(std::exchange(input_files, this)) {}
InputFiles::~InputFiles() { input_files = before_; }

void InputFiles::add(const fs::path& path, Kind kind) {
  if (input_files != nullptr) input_files->files_.emplace(path, kind);
}

void InputFiles::check_output(const fs::path& path, Kind kind) {
  if (input_files == nullptr) return;
  for (const auto& [input, its_kind] : input_files->files_) {
    std::error_code missing;
    if (!fs::equivalent(input, path, missing)) continue;
    if (kind == Kind::scene && its_kind == kind && extension_of(input) == extension_of(path))
      continue;
    throw InputError("writing {} would replace {}, which is read as input. Choose another name.",
                     path.string(), input == path ? "that file" : input.string());
  }
}

std::string read_input(const fs::path& path, std::size_t most_bytes, InputFiles::Kind kind) {
  InputFiles::add(path, kind);
  return read_file(path, most_bytes);
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  InputFiles::check_output(path_, InputFiles::Kind::scene);
  std::error_code missing;
  const fs::file_status status = fs::status(path_, missing);
  // Renaming over a device or pipe would replace it.
  if (fs::is_regular_file(status) || status.type() == fs::file_type::not_found) {
    // A link stays, whether or not what it points to is there yet.
    while (fs::is_symlink(path_, missing)) path_ = path_.parent_path() / fs::read_symlink(path_);
    partial_ = path_.parent_path() /
               fmt::format("{}{:08x}.part", partial_prefix(path_), std::random_device()());
  }
  if (fs::is_regular_file(status) && is_read_only(path_, status.permissions()))
    throw Failure("{} is read-only. Choose another name, or allow writing to it.", path_.string());
  file_.reset(std::fopen(working_path().string().c_str(), "wb"));
  if (!file_) fail();
  if (partial_.empty()) return;
  try_lock(file_.get());
  // Some file systems have no modes.
  if (fs::is_regular_file(status))
    fs::permissions(partial_, status.permissions() & fs::perms::all, missing);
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
#ifdef _WIN32
  if (_fseeki64(file_.get(), static_cast<long long>(offset), SEEK_SET) != 0) fail();
#else
  if (fseeko(file_.get(), static_cast<off_t>(offset), SEEK_SET) != 0) fail();
#endif
}

void OutputFile::expect_size(double bytes) const {
  std::error_code unknown;
  const auto room = static_cast<double>(fs::space(folder_of(path_), unknown).available);
  if (partial_.empty() || bytes <= room) return;
  throw Failure(
      "{} needs {:.3g} GB, and the disk has {:.3g} GB free. Free some space, choose another disk "
      "or lower the size.",
      path_.string(), bytes / 1e9, room / 1e9);
}

void OutputFile::commit() {
  // It may have been opened before the inputs were read.
  InputFiles::check_output(path_, InputFiles::Kind::scene);
  if (std::fflush(file_.get()) != 0) fail();
#ifndef _WIN32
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

void remove_leftovers(const fs::path& path, fs::file_time_type before) {
  const std::string prefix = partial_prefix(path);
  std::error_code gone;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_of(path), gone)) {
    if (entry.path().filename().string().starts_with(prefix) &&
        entry.path().extension() == ".part" && entry.last_write_time(gone) <= before &&
        is_abandoned(entry.path())) {
      fs::remove(entry.path(), gone);
    }
  }
}

std::string checksum_text(std::string_view bytes) {
  return fmt::format("{:08x}",
                     crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

fs::path unused_path(const fs::path& wanted) {
  fs::path path = wanted;
  std::error_code missing;
  for (int copy = 2; fs::exists(fs::symlink_status(path, missing)); ++copy) {
    path.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), copy, wanted.extension().string()));
  }
  return path;
}

fs::path home_folder() {
  const char* const home = std::getenv(is_windows ? "USERPROFILE" : "HOME");
  return home != nullptr ? home : "";
}

fs::path config_folder() { return own_folder("XDG_CONFIG_HOME", ".config", "APPDATA"); }
fs::path state_folder() { return own_folder("XDG_STATE_HOME", ".local/state", "LOCALAPPDATA"); }
fs::path cache_folder() { return own_folder("XDG_CACHE_HOME", ".cache", "LOCALAPPDATA"); }

}  // namespace swingmap
