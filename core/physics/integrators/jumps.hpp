#pragma once

#include "core/physics/integrators/stepper.hpp"

namespace swingmap {

/// The places where a model's rates jump, as `sign` and `Piecewise` make them do. Each is where a
/// *level*, a function of the state and the time, passes 0.
///
/// A step holds every jump to the side that it starts on, so that the rates are smooth. If a level
/// ends on its other side, the step is taken again in two parts, which meet at the crossing. That
/// moment is part of the graph, so tangents get the jump's own term with no further work. Where the
/// rates on both sides push toward a level, the motion slides along it, with the blend of the two
/// that keeps it there (Filippov, 1960). That is how dry friction sticks. A relay's force
/// makes it swing about the level instead, and it slides once the swings are as brief as
/// Units::chatter.
class Jumps {
 public:
  /// `rates` are the slopes and then the power, with the inputs of a StateGraph.
  Jumps(const Exprs& rates, std::size_t state_size);

  [[nodiscard]] bool exist() const { return !levels_.empty(); }
  [[nodiscard]] std::size_t count() const { return levels_.size(); }
  /// Those levels that depend on time alone.
  [[nodiscard]] Exprs timed_levels() const;

  /// It follows one crossing. A second in the same step is added to the stepper's error.
  [[nodiscard]] Step step(const Stepper& stepper, const Exprs& start) const;

 private:
  /// How each jump is treated for a part of a step.
  struct Mode {
    Exprs sides;   ///< −1, 0 or 1. One that slides counts from −1.
    Exprs slides;  ///< 1 or 0.
    /// One that slides is drawn onto its level at a rate of `pulls + ramps × (the time − since)`.
    Exprs pulls;
    Exprs ramps;
    Expr since;
  };
  struct Motion;
  class Crossing;

  [[nodiscard]] Motion motion(const Exprs& constants, const Exprs& moment, const Mode& mode) const;

  std::size_t size_;
  Exprs levels_;
  // These graphs take the sides as lane inputs after the time.
  Exprs rates_;
  std::vector<std::size_t> sticky_;  ///< The jumps that change their own level's motion.
  // These are for each of those.
  std::vector<bool> is_relay_;  ///< It changes only the level's acceleration.
  Exprs held_;   ///< What it changes the rate of: the level, or else the level's rate.
  Exprs leaps_;  ///< How much it changes each of the rates.
};

}  // namespace swingmap
