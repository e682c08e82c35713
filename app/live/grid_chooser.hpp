#pragma once

#include "core/plan/plan.hpp"

namespace swingmap {

/// Chooses the finest grid that plays in real time.
class GridChooser {
 public:
  /// It never goes below the default scene's cells across the shorter side.
  static constexpr int fewest_across = 350;

  /// `steps_a_second` is what the engine does with nothing else to do.
  explicit GridChooser(double steps_a_second = 0) : rate_(steps_a_second) {}

  /// How many of the plan's cells lie along the side of one of the grid to play, from 1. `speed` is
  /// in simulated seconds a second.
  [[nodiscard]] double coarseness_for(const Plan& plan, double speed) const;

  /// A picture has taken `seconds`, and is `lag` wall seconds behind the clock. Says whether the
  /// grid has now proved too fine, in which case coarseness_for() has become more careful.
  bool note_picture(double seconds, double lag);

 private:
  double rate_;
  double seconds_behind_ = 0;
};

}  // namespace swingmap
