#include "core/formats/png.hpp"

#include <stb_image_write.h>
#include <zlib.h>

#include <fstream>

#include "core/base/error.hpp"
#include "core/formats/toml_text.hpp"

namespace swingmap {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
constexpr std::size_t header_chunk_size = 25;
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

std::string without_alpha(const Image& image) {
  std::string bytes;
  bytes.reserve(image.pixels.size() * 3);
  for (const Rgba pixel : image.pixels) {
    bytes += {static_cast<char>(pixel.r), static_cast<char>(pixel.g), static_cast<char>(pixel.b)};
  }
  return bytes;
}

void append_to(void* text, void* bytes, int count) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(bytes),
                                          static_cast<std::size_t>(count));
}

std::string read_exactly(std::ifstream& file, std::size_t count) {
  std::string bytes(count, '\0');
  if (!file.read(bytes.data(), static_cast<std::streamsize>(count))) {
    throw InputError("the PNG is cut short. Copy or export it again.");
  }
  return bytes;
}

}  // namespace

std::string encode_png(const Image& image, std::string_view scene) {
  std::string png;
  if (stbi_write_png_to_func(append_to, &png, image.width, image.height, 3,
                             without_alpha(image).data(), 0) == 0) {
    throw std::bad_alloc();
  }
  const std::string chunk = std::string(scene_heading).append(scene);
  return png.insert(signature.size() + header_chunk_size,
                    big_endian(chunk.size() - 4) + chunk + checksum(chunk));
}

std::string encode_jpeg(const Image& image) {
  constexpr int quality = 95;
  std::string jpeg;
  stbi_write_jpg_to_func(append_to, &jpeg, image.width, image.height, 4, image.pixels.data(),
                         quality);
  return jpeg;
}

bool starts_as_png(std::string_view bytes) { return bytes.starts_with(signature); }

std::string scene_in_png(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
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
