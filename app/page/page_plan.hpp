#pragma once

#include "core/plan/plan.hpp"

namespace swingmap {

/// How a browser is to play a scene: in floats, with fixed steps, and wherever it is panned to.
struct PagePlan {
  /// Throws InputError with the reason that a page can't play it.
  explicit PagePlan(const Scene& scene);

  Plan original;
  Plan plan;
  /// A sentence or two for each way in which the page differs from swingmap's picture.
  std::vector<std::string> warnings;
  /// The one that its viewers are to see too; empty unless its run drifts.
  std::string drift;

  /// Whether its step suits any view, and not just one near the scene's.
  [[nodiscard]] bool roams() const { return plan.view.is_over_angles(); }
};

}  // namespace swingmap
