#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/colour/rgba.hpp"

namespace swingmap {

/// The encoder counts bytes in an int.
inline constexpr int most_pixels_across = 16384;

/// An opaque PNG that carries `scene` in an iTXt chunk with the keyword "swingmap".
std::string encode_png(const Image& image, std::string_view scene);
std::string encode_jpeg(const Image& image);

bool starts_as_png(std::string_view bytes);
/// The text that encode_png() stored. Throws InputError if it is missing or damaged.
std::string scene_in_png(const std::filesystem::path& path);

}  // namespace swingmap
