#include <zlib.h>

#include "core/base/error.hpp"
#include "core/base/toml_text.hpp"
#include "core/output/formats/png.hpp"

namespace swingmap {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";

/// The type, the keyword, "not compressed", and an empty language and translation.
constexpr std::string_view scene_heading = "iTXtswingmap\0\0\0\0\0"sv;
/// Image editors rewrite it as plain text.
constexpr std::string_view plain_heading = "tEXtswingmap\0"sv;

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string checksum(std::string_view bytes) {
  return big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string read_exactly(std::istream& file, std::size_t count) {
  std::string bytes(count, '\0');
  if (!file.read(bytes.data(), static_cast<std::streamsize>(count))) {
    throw InputError("the PNG is cut short. Copy or export it again.");
  }
  return bytes;
}

}  // namespace

bool starts_as_png(std::string_view bytes) { return bytes.starts_with(signature); }

std::string scene_in_png(std::istream& file) {
  read_exactly(file, signature.size());
  while (true) {
    std::size_t length = 0;
    for (const char byte : read_exactly(file, 4)) {
      length = length << 8 | static_cast<unsigned char>(byte);
    }
    std::string chunk = read_exactly(file, 4);
    if (chunk == "IEND") {
      throw InputError(
          "this PNG carries no scene. Open one that swingmap wrote; editors and web sites often "
          "strip the scene.");
    }
    if ((chunk != "iTXt" && chunk != "tEXt") || length > 2 * TomlText::most_bytes) {
      file.seekg(static_cast<std::streamoff>(length + 4), std::ios::cur);
      continue;
    }
    chunk += read_exactly(file, length);
    const bool intact = read_exactly(file, 4) == checksum(chunk);
    for (const std::string_view heading : {scene_heading, plain_heading}) {
      if (!chunk.starts_with(heading)) continue;
      if (!intact) throw InputError("the PNG's scene is damaged. Copy or export it again.");
      return chunk.substr(heading.size());
    }
  }
}

}  // namespace swingmap
