#pragma once

// What one RK4 stage does to one site of a coupled field: a pendulum or a mass, joined to its four
// neighbours. Every engine runs exactly this, a whole stage of the field at a time. In all of
// these, `constants` are the model's and then its bonds, and `neighbours` is one state for each
// Side.

#include "core/physics/coupled/coupling.hpp"
#include "core/physics/models/model.hpp"

namespace swingmap {

/// `record` is the state at this stage, the state at the step's start, and the sum so far of the
/// state at its end. All three are alike between steps.
Exprs staged_record(const Model& model, const Exprs& record, const Exprs& constants,
                    const Exprs& neighbours, const StageOfStep<Expr>& stage);

/// The derivative of a site's state.
State site_slope(const Model& model, const double* constants, const double* state,
                 std::span<const double> neighbours, const SinCos<double>& drive);

/// How far a mass's spring on this side counts as stretched toward a neighbour `apart` ahead of it.
double working_stretch(const double* constants, std::size_t side, double apart);

}  // namespace swingmap
