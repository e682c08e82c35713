#pragma once

#include <filesystem>

#include "core/compute/choice/engine_pool.hpp"
#include "core/output/work/kept_map.hpp"

namespace swingmap {

struct Exported {
  MapSummary summary;
  Tally tally;
  std::string engine;
};

/// Throws InputError if the plan's map can't be written under that name.
Sampling sampling_for(const Plan& plan, const std::filesystem::path& path);

/// Writes the plan's map to a .png, .tif, .jpg, .svg, .pdf or .npy file, whole or not at all.
Exported export_map(const Plan& plan, EnginePool& engines, const std::filesystem::path& path,
                    const Progress& whole, const Keeping& keeping = {});

}  // namespace swingmap
