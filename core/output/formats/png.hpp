#pragma once

#include <istream>

#include "core/output/formats/picture_writer.hpp"

namespace swingmap {

/// An opaque PNG that carries `scene` in an iTXt chunk with the keyword "swingmap". Rows go to the
/// file in order, so tiles that come early wait in memory. A `dpi` of 0 is left out.
std::unique_ptr<PictureWriter> png_writer(OutputFile& file, glm::ivec2 size, std::string scene,
                                          double dpi = 0);
/// The same for a whole picture. It commits the file.
void write_png(OutputFile&& file, const Image& image, std::string scene, double dpi = 0);

/// Throws InputError.
Image image_in_png(std::string_view bytes);

bool starts_as_png(std::string_view bytes);
/// The scene that a PNG carries. Throws InputError if it is missing or damaged.
std::string scene_in_png(std::istream& file);

}  // namespace swingmap
