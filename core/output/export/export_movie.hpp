#pragma once

#include "core/output/export/export_map.hpp"
#include "core/output/movie/storyboard.hpp"

namespace swingmap {

/// Where a frame goes, counted from 0, when a movie is written as PNGs: its number from 1 replaces
/// a %d or %04d in the file's name, or else comes before the extension, as in a-0001.png.
std::filesystem::path numbered_path(const std::filesystem::path& pattern, long frame, long frames);

/// Writes a movie file, whole or not at all, or for a .png name a numbered picture for each frame.
Exported export_movie(const Storyboard& board, double fps, EnginePool& engines,
                      const std::filesystem::path& path, const Progress& progress,
                      const Keeping& keeping = {});

/// What all its frames ask of an engine.
Workload workload_of(const Storyboard& board);

}  // namespace swingmap
