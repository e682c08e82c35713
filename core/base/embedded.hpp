#pragma once

#include <span>
#include <string_view>

namespace swingmap {

/// A file built into the program, so that it runs from any folder. See cmake/embed.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

std::span<const EmbeddedFile> embedded_fonts();
std::span<const EmbeddedFile> embedded_shaders();
std::span<const EmbeddedFile> embedded_scenes();
std::span<const EmbeddedFile> embedded_page_files();

}  // namespace swingmap
