#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/progress.hpp"
#include "core/compute/orbits/shooter.hpp"

namespace swingmap {

inline constexpr double default_longest_period = 20;

/// A stretch of a family of stable orbits: the spine of an island of stability.
struct Island {
  std::vector<Orbit> orbits;  ///< In order, no more than a cell apart.
  double length = 0;          ///< Radians.
  bool far_out = false;  ///< It has over half the energy to stand up, so it lies deep in the chaos.

  /// The orbit half way along.
  [[nodiscard]] const Orbit& middle() const { return orbits[orbits.size() / 2]; }
};

/// A state map of the same view, with θ1 across, at a step fit for scanning.
Plan scan_plan(Scene scene);

/// Why the finder can't work on this scene, and what to change; empty if it can.
std::string island_obstacle(const Scene& scene);

/// The islands in the scene's view: those far out first, then the longest first. The result is
/// the same for any number of threads. Throws InputError if there is an obstacle.
std::vector<Island> find_islands(const Scene& scene, double longest_period,
                                 const Progress& progress = ignore_progress);

/// The stable orbit nearest `point` (θ1, θ2) and within `reach` radians, whatever the scene's view.
std::optional<Orbit> nearest_orbit(const Scene& scene, glm::dvec2 point, double reach,
                                   double longest_period,
                                   const Progress& progress = ignore_progress);

/// The names of θ1 and θ2, and the values that set them, for a model that has no obstacle.
std::array<std::string, 2> angle_axes(const Model& model);
Assignments start_of(const Model& model, glm::dvec2 angles);

}  // namespace swingmap
