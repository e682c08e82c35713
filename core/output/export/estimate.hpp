#pragma once

#include "core/compute/choice/engine_pool.hpp"
#include "core/output/movie/storyboard.hpp"

namespace swingmap {

/// Roughly how long an export will take, in seconds, from timing a few of its pendulums. A deep
/// view is surveyed for this, and the export then finds that done.
double picture_seconds(const Plan& plan, EnginePool& engines, const Progress& progress);
double movie_seconds(const Storyboard& board, EnginePool& engines, const Progress& progress);

}  // namespace swingmap
