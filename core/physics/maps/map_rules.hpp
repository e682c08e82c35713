#pragma once

// What one step does to a pendulum's record, for each map. Every engine runs exactly this.

#include "core/physics/integrators/stepper.hpp"
#include "core/physics/maps/map_kind.hpp"

namespace swingmap {

/// A tangent that grows past this is divided by it. It is a power of two, so that rescaling is
/// exact, and small enough to square in float.
inline constexpr double tangent_rescale = 65536;

Exprs stepped_record(MapKind map, const Stepper& stepper, const Exprs& record);

/// One step of the states of a map that waits for an event, whether or not that comes.
struct EventStep {
  Exprs states;
  Expr overshoot;  ///< Positive if the event has come.
  /// Three for each arm: at the step's start, where the arm turns round, and at its end. The event
  /// comes if either of the last two differs in sign from the first.
  Exprs marks;
  /// The share of the step that had passed when an overshoot was greatest.
  Expr peak_share = 1;
};
EventStep event_step(MapKind map, const Stepper& stepper, const Exprs& states);

}  // namespace swingmap
