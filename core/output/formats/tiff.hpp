#pragma once

#include "core/output/formats/picture_writer.hpp"

namespace swingmap {

/// A deflated TIFF that carries `scene` as its ImageDescription. A `dpi` of 0 is left out.
std::unique_ptr<PictureWriter> tiff_writer(OutputFile& file, glm::ivec2 size,
                                           const std::string& scene, double dpi = 0);

bool is_tiff_name(const std::filesystem::path& path);
bool starts_as_tiff(std::string_view bytes);
/// The file's ImageDescription, which may be empty. Throws InputError if the file is damaged.
std::string description_in_tiff(const std::filesystem::path& path);

}  // namespace swingmap
