#pragma once

#include "core/base/progress.hpp"
#include "core/compute/orbits/shooter.hpp"

namespace swingmap {

/// Satellites are sought that take up to so many of their parent's laps.
inline constexpr int most_satellite_laps = 12;

/// A rectangle of start angles (θ1, θ2).
struct AngleBox {
  glm::dvec2 low{never};
  glm::dvec2 high{-never};

  [[nodiscard]] glm::dvec2 middle() const { return (low + high) / 2.0; }
  [[nodiscard]] glm::dvec2 span() const { return high - low; }
  [[nodiscard]] double size() const { return std::max(span().x, span().y); }
  /// The spans that a square picture of it gets. A narrow one is stretched to half of that.
  [[nodiscard]] glm::dvec2 framed() const { return glm::min(2.0 * span(), size()); }
  /// 0 if they overlap.
  [[nodiscard]] double distance_to(const AngleBox& other) const {
    return glm::length(glm::max(glm::max(low - other.high, other.low - high), 0.0));
  }
};

/// An island or one of its satellites, with the stable family of orbits from rest that is its
/// spine.
struct Bud {
  std::vector<Orbit> spine;  ///< Only their starts, periods and indices are known.
  Orbit orbit;               ///< The one that stands for it.
  int laps = 1;              ///< Its period as a whole number of its parent's.
  bool has_tip = false;      ///< Its index runs down to −1, where the period doubles.
  AngleBox whole;
  AngleBox shore;       ///< The part that is best to look at.
  double breadth = 0;   ///< The furthest that regular motion reaches from the spine, in radians.
  double fullness = 0;  ///< The share of a square picture of that part that it fills.

  /// Whether a start lies on it, or just off its shore.
  [[nodiscard]] bool holds(glm::dvec2 start) const;
};

// The scenes below give the physics, and must have no island_obstacle().

/// The island of a stable orbit, as far as 0.15 rad from it. Empty if its family can't be followed.
std::optional<Bud> bud_of(const Scene& scene, glm::dvec2 start, double period);

/// The largest first. The result is the same for any number of threads.
std::vector<Bud> satellites_of(const Scene& scene, const Bud& parent,
                               const Progress& progress = ignore_progress);

/// A plain survival map of the same pendulum, with θ1 across.
Scene survival_scene(const Scene& physics, glm::dvec2 middle, glm::dvec2 span);

}  // namespace swingmap
