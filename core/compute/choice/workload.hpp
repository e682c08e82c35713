#pragma once

#include "core/plan/plan.hpp"

namespace swingmap {

/// How much an engine will be asked to do with a plan's pendulums.
struct Workload {
  double steps = 0;     ///< Pendulum-steps.
  double readings = 0;  ///< How many times in all a pendulum is started and read back.
  bool is_live = false;

  /// From the start to the scene's time.
  static Workload of_map(const Plan& plan);
  /// The window's, in which nothing is read back.
  static Workload in_window(const Plan& plan);

  /// Whether the CPU would be done about as soon as a GPU had been made ready. This depends on
  /// counts alone, so that the same command gets the same engine and the same rounding.
  [[nodiscard]] bool is_small(const Kernel& kernel) const;
};

}  // namespace swingmap
