#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "core/base/progress.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

/// A start near which some pendulum comes to rest again after about `half_period`.
struct OrbitGuess {
  glm::dvec2 start;
  double half_period;
};

/// Runs every cell of a state map over θ1 and θ2, and notes by how much its speeds miss (0, 0) each
/// time that they pass near. An orbit lies where that miss changes sign between neighbours, or dips
/// nearly to zero. Of a mirrored view, only the computed half is scanned.
std::vector<OrbitGuess> scan_for_rests(const Plan& plan, double longest_half_period,
                                       const Progress& progress);

}  // namespace swingmap
