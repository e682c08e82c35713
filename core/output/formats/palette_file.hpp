#pragma once

#include <filesystem>
#include "core/scene/look/palette.hpp"

namespace swingmap {

/// Whether the name is that of a GIMP palette (.gpl) or a Fractint colour map (.map).
bool is_palette_name(const std::filesystem::path& path);

/// Its colours, evenly spaced, under its own name or else the file's. More than most_stops are
/// thinned out. Throws InputError.
Palette load_palette(const std::filesystem::path& path);

}  // namespace swingmap
