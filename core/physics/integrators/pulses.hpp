#pragma once

#include "core/base/angles.hpp"
#include "core/graph/expr.hpp"

namespace swingmap {

/// For a node that repeats, as sines and roundings do, its phase for each unit of its operand; or
/// 0.
inline double radians_in(const Expr& x) {
  return x.op() == Op::round ? two_pi : (x.op() == Op::sin || x.op() == Op::cos ? 1 : 0);
}

/// What interval arithmetic says of a graph in the course of a step, where samples could miss
/// something brief. The graph's lane inputs are a state and then the time, and each of those is
/// taken to move straight from its value at one end of the step to that at the other.
class Pulses {
 public:
  /// With `follows_waves`, no sine may turn far in a step either.
  Pulses(const Exprs& results, std::size_t state_size, bool follows_waves);

  /// Whether anything can hide at all.
  [[nodiscard]] bool exist() const { return !hides_.is(0); }

  /// `ends` are the state and the time at the start, and then both at the end. This is 1 if some
  /// part may do far more between them than at either, or else 0.
  [[nodiscard]] Expr hide(const Exprs& constants, const Exprs& ends) const;
  /// A bound on the first result.
  [[nodiscard]] Expr highest(const Exprs& constants, const Exprs& ends) const;

 private:
  Expr hides_;
  Expr highest_;
};

}  // namespace swingmap
