#pragma once

#include "core/output/formats/picture_writer.hpp"

namespace swingmap {

/// It holds the whole picture in memory.
std::unique_ptr<PictureWriter> jpeg_writer(OutputFile& file, glm::ivec2 size);

}  // namespace swingmap
