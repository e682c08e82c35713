#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace swingmap {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// To write and read back. It is gone once closed, and null if it could not be made.
File temporary_file();

/// The first `most_bytes` of a file. Throws InputError if it can't be read.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// The user's files that a command reads. While one of these lives, no OutputFile on its thread
/// replaces any of them, under any name or link.
class InputFiles {
 public:
  InputFiles();
  ~InputFiles();
  InputFiles(const InputFiles&) = delete;
  InputFiles& operator=(const InputFiles&) = delete;

  /// A file that carries a scene may be rewritten from itself, in its own format.
  enum class Kind { data, scene };
  static void add(const std::filesystem::path& path, Kind kind = Kind::data);
  /// Throws InputError if writing an output of this kind would lose one of them.
  static void check_output(const std::filesystem::path& path, Kind kind);

 private:
  InputFiles* before_;
  std::map<std::filesystem::path, Kind> files_;
};

/// read_file(), for one of the InputFiles.
std::string read_input(const std::filesystem::path& path, std::size_t most_bytes,
                       InputFiles::Kind kind = InputFiles::Kind::data);

/// A file that appears whole or not at all: bytes go to a neighbour, which commit() renames.
/// Opening it early finds an unwritable path before any long computation. A file that is replaced
/// keeps its mode. A read-only one is refused, and so is one of the InputFiles.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void seek(std::size_t offset);
  /// Where the bytes go until commit(), for another program to write them.
  [[nodiscard]] const std::filesystem::path& working_path() const {
    return partial_.empty() ? path_ : partial_;
  }
  /// Throws Failure now if the disk has no room for this much.
  void expect_size(double bytes) const;
  void commit();
  /// Throws the Failure that goes with errno.
  [[noreturn]] void fail() const;

 private:
  std::filesystem::path path_;
  std::filesystem::path partial_;  // Empty when writing straight to a device or pipe.
  File file_{nullptr, std::fclose};
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Removes the neighbours that killed runs left while writing `path`, or with no file name, any
/// file in that folder. Those that a live run has locked stay; so do any written after `before`,
/// since locks may not reach across machines.
void remove_leftovers(
    const std::filesystem::path& path,
    std::filesystem::file_time_type before = std::filesystem::file_time_type::clock::now());

/// The CRC-32, as eight hexadecimal digits.
std::string checksum_text(std::string_view bytes);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// `wanted` if nothing is there, or else the same with -2, -3, … before its extension.
std::filesystem::path unused_path(const std::filesystem::path& wanted);

/// Empty if the user has none.
std::filesystem::path home_folder();
/// Where swingmap keeps things between runs, by the XDG base directory rules or in Windows'
/// AppData.
std::filesystem::path config_folder();
std::filesystem::path state_folder();
std::filesystem::path cache_folder();

}  // namespace swingmap
