#pragma once

#include <filesystem>
#include "core/scene/scene.hpp"

namespace swingmap {

/// Whether the name is that of a GIMP palette (.gpl) or a Fractint colour map (.map).
bool is_palette_name(const std::filesystem::path& path);

/// Its colours, evenly spaced, under its own name or else the file's. More than most_stops are
/// thinned out. Throws InputError.
Palette load_palette(const std::filesystem::path& path);
Palette parse_palette(std::string text, const std::filesystem::path& path);

/// If the scene's palette is the name of such a file, the scene takes in its colours.
void take_palette_file(Scene& scene, const std::filesystem::path& folder = {});

}  // namespace swingmap
