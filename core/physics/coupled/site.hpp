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

/// A site's own energy and its `shares`, one for each Side, of the energy in its springs. The
/// numbers are doubles or Expr.
template <class K, class T>
T site_energy(const Model& model, const K& constants, const T* state, const T* neighbours,
              const T* shares);

}  // namespace swingmap
