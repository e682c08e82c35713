#pragma once

#include "core/output/formats/picture_writer.hpp"

namespace swingmap {

/// It holds the whole picture in memory. A `dpi` of 0 is left out.
std::unique_ptr<PictureWriter> jpeg_writer(OutputFile& file, glm::ivec2 size, double dpi = 0);

}  // namespace swingmap
