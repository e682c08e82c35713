#pragma once

#include "core/base/progress.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

// What share of a view does what, from starts that are picked at random but the same each time.

struct Sampled {
  double value = 0;
  double error = 0;  ///< One standard error of the sampling.
};

struct ChaoticShare {
  Sampled share;
  Sampled runaways;
  std::size_t starts = 0;  ///< That exist.
  double threshold = 0;    ///< The exponent above which a start counts as chaotic.
};

/// By area, of the part of the view in which pendulums exist, at the scene's time.
ChaoticShare chaos_in_view(const Scene& scene, std::size_t samples, const Progress& progress);

/// Of all the states that have a slice's energy, by Liouville's measure. Empty unless the system is
/// arms that keep their energy, whose surface is then known to be bounded.
std::optional<ChaoticShare> chaos_on_energy_surface(const Scene& scene, std::size_t samples,
                                                    const Progress& progress);

/// So many of the boxes of Boundary::entropy would fit across the view.
inline constexpr int entropy_boxes = 64;

/// The outcomes of a map: its attractors' or exits' numbers, or 0 where its event has come; +inf
/// for the rest; and −1 for a start that blew up.
struct Boundary {
  std::map<double, Sampled> shares;
  /// For distances along x, the share of pairs so far apart whose outcomes differ.
  std::vector<std::pair<double, Sampled>> uncertain;
  /// That share goes as the distance to this power. The boundary's dimension is 2 less this. Empty
  /// if too few pairs differ.
  std::optional<Sampled> exponent;
  /// The mean entropy of the outcomes in small boxes (Daza and others, 2016), and the same in just
  /// those boxes that have more than one.
  Sampled entropy;
  Sampled entropy_on_boundary;
};

/// The scene with a time by which its shares have stopped changing, and with any transient skipped.
/// The time of a flip or an escape is part of the question, so a scene's own stays.
Scene run_until_settled(Scene scene);

/// By the method of Grebogi, McDonald, Ott and Yorke (1983).
Boundary boundary_of(const Scene& scene, std::size_t samples, const Progress& progress);

}  // namespace swingmap
