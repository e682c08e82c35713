#pragma once

#include "core/physics/integrators/pulses.hpp"
#include "core/physics/integrators/stepper.hpp"

namespace swingmap {

/// A model's events: each resets the state at the moment when its condition becomes true.
///
/// A step in which that happens is taken again in two parts, which meet at the event. As with
/// Jumps, that moment is part of the graph, so tangents need no further work. A *wall* is an event
/// whose reset turns the motion back without moving it off the condition's edge. Bounces that come
/// sooner than Units::chatter, or than a fixed step, end with the motion resting on the wall. Any
/// other event that follows itself a thousand times sooner than that leaves the state with no
/// value.
///
/// A guard (see without_guard()) holds whenever the motion meets its wall, but would keep it from
/// resting there. So it is heeded only while the motion is well inside the wall.
class Resets {
 public:
  /// `graph` has the inputs of a StateGraph. For each event in turn it gives a *level*, which is
  /// positive while the condition holds, and then the whole state after the reset. Last come
  /// the levels once more, without their guards.
  Resets(Exprs graph, std::size_t state_size);

  [[nodiscard]] Step step(const Stepper& stepper, const Exprs& start) const;

 private:
  class Encounter;

  Exprs graph_;
  std::size_t size_;
  Exprs levels_;  ///< Without guards.
  Pulses pulses_;
};

}  // namespace swingmap
