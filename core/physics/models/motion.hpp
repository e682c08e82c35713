#pragma once

#include "core/physics/models/model.hpp"

namespace swingmap {

// A model's equations on plain doubles, for one pendulum at a time.

/// The graph of derivative(). The constants and the time are the lane inputs that follow a state.
Exprs slope_graph(const Model& model, const Exprs& state);

/// The slope of each of the state's variables.
State derivative(const Model& model, const Constants& constants, const double* state, double time);
/// A state in the coordinates that the equations are written in, and its slope there.
State inner_state(const Model& model, const State& state);
State inner_derivative(const Model& model, const Constants& constants, const double* inner,
                       double time);
/// Back again, for an inner state that is one step on from `before`.
State outer_state(const Model& model, const double* inner, const State& before);

}  // namespace swingmap
