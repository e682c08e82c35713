#pragma once

#include <functional>

#include "core/base/angles.hpp"
#include "core/graph/expr.hpp"

namespace swingmap {

inline SinCos<Expr> sin_cos(const Expr& angle) { return {sin(angle), cos(angle)}; }

/// Of the first angle less the second.
inline SinCos<Expr> difference(const SinCos<Expr>& a, const SinCos<Expr>& b) {
  return {a.sin * b.cos - a.cos * b.sin, a.cos * b.cos + a.sin * b.sin};
}

/// The state and time at which a model's equations are evaluated.
struct Instant {
  Exprs state;
  Exprs constants;  ///< What the parameters boil down to.
  Expr time;
  bool lossy = true;  ///< False promises that there is no damping or drive, which saves work.
  Exprs forces;       ///< From the neighbours in a coupled field, on each joined coordinate.

  /// These are for a state that is made of (position, velocity) pairs.
  [[nodiscard]] const Expr& position(std::size_t i) const { return state[2 * i]; }
  [[nodiscard]] const Expr& velocity(std::size_t i) const { return state[2 * i + 1]; }
  [[nodiscard]] SinCos<Expr> trig(std::size_t i) const { return sin_cos(position(i)); }
  [[nodiscard]] Expr force(std::size_t i) const { return i < forces.size() ? forces[i] : 0; }
};

struct Rates {
  /// Of each state variable. One whose slope is simply another variable has that one as its speed,
  /// which the integrators notice and turn to account.
  Exprs slope;
  Expr power;  ///< Energy gained a second from damping and drive, in W.
};

/// The rates of a state of (position, velocity) pairs.
inline Rates accelerating(const Instant& at, const Exprs& accelerations, const Expr& power) {
  Rates rates{{}, power};
  for (std::size_t i = 0; i < accelerations.size(); ++i) {
    rates.slope.insert(rates.slope.end(), {at.velocity(i), accelerations[i]});
  }
  return rates;
}

/// A model's equations of motion, as functions that build graphs.
struct Dynamics {
  std::function<Rates(const Instant&)> rates;
  /// Equations that are singular in the state that users see are written in other coordinates, as
  /// many in number and none of them an angle. Each step enters those, and then leaves them for a
  /// state that continues from the one `before` it.
  std::function<Exprs(const Exprs& state)> enter;
  std::function<Exprs(const Exprs& inner, const Exprs& before)> leave;
  bool spares_losses = false;  ///< The rates are shorter without Instant::lossy.
  bool takes_forces = false;   ///< They heed Instant::forces, so that the model can be coupled.
};

}  // namespace swingmap
