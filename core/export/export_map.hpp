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
/// A volume is seen from its scene's direction, in a picture of the scene's size.
Picture render_picture(const Plan& plan, Engine& engine,
                       const Progress& progress = ignore_progress);

/// The same for values that are already known, with no supersampling.
Image picture_of(Scene scene, const Field& field);

struct Exported {
  MapSummary summary;
  std::string engine;
};

/// Writes the plan's map to a .png, .jpg or .npy file, whole or not at all.
Exported export_map(const Plan& plan, EnginePool& engines, const std::filesystem::path& path,
                    const Progress& progress);

}  // namespace swingmap
