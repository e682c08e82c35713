#pragma once

#include "core/graph/expr.hpp"

namespace swingmap {

/// Exponentials, logarithms and powers in IEEE operations, for floats or else doubles.
struct Exponentials {
  bool single;

  /// Off by under 2 units in the last place, as is expm1().
  [[nodiscard]] Expr exp(const Expr& x) const;
  [[nodiscard]] Expr expm1(const Expr& x) const;
  /// Off by under 3 units in the last place, for x from 1e-37 to 1e37, or in doubles 1e±307.
  [[nodiscard]] Expr log(const Expr& x) const;
  /// The error grows with the logarithm of the result.
  [[nodiscard]] Expr pow(const Expr& base, const Expr& power) const;
};

}  // namespace swingmap
