#pragma once

#include <filesystem>

#include "core/colour/rgba.hpp"
#include "core/engine/compute_map.hpp"
#include "core/engine/engine_pool.hpp"

namespace swingmap {

struct Picture {
  Image image;
  MapSummary summary;
};

/// The plan's map in colour, with the supersampling, cell size, overlays and axes of its scene.
Picture render_picture(const Plan& plan, Engine& engine,
                       const Progress& progress = ignore_progress);

struct Exported {
  MapSummary summary;
  std::string engine;
};

/// Writes the plan's map to a .png, .jpg or .npy file, whole or not at all.
Exported export_map(const Plan& plan, EnginePool& engines, const std::filesystem::path& path,
                    const Progress& progress);

}  // namespace swingmap
