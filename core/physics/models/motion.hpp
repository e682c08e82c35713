#pragma once

#include "core/physics/models/model.hpp"

namespace swingmap {

// A model's equations on plain doubles, for one pendulum at a time.

/// The slope of each of the state's variables, as a graph.
Exprs flow_of(const Model& model, Instant at);
/// The graph of derivative(). The constants and the time are the lane inputs that follow a state.
Exprs slope_graph(const Model& model, const Exprs& state);

/// The slope of each of the state's variables.
State derivative(const Model& model, const Constants& constants, const double* state, double time);

/// The same of a small nudge to the state, for its size.
State nudge_rate(const Model& model, const Constants& constants, const double* state, double time,
                 const double* nudge);

}  // namespace swingmap
