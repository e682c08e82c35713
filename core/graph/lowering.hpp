#pragma once

#include "core/graph/expr.hpp"

namespace swingmap {

enum class Real { float32, float64, mpfr };

/// How a graph is to be computed. Together with the graph it decides every bit of the results.
struct Arithmetic {
  Real real = Real::float64;
  bool fuses = false;  ///< Whether a·b + c is rounded once.
  /// Takes sines and arctangents from the C library: slower, and not the same on every machine, but
  /// right to the last place for angles of any size. MPFR always uses its own.
  bool library_sines = false;
  bool rough_sines = false;  ///< In double, sines and cosines need only be within 1e-11.
};

/// The same results in the operations that `arithmetic` has.
///
/// Without library sines only IEEE operations remain. For an angle in [−π, π], sine and cosine are
/// then off by under 3 units in the last place of 1, or 3.5 if nothing fuses, and angle_of() by
/// under 3 in that of π. The sine and angle_of() are exactly odd, which mirror symmetry relies on.
Exprs lowered(const Exprs& results, const Arithmetic& arithmetic);

}  // namespace swingmap
