#pragma once

#include <optional>

#include "core/graph/expr.hpp"

namespace swingmap {

/// The same results, multiplied out in the `speeds` and in sines and cosines, with like terms
/// gathered and sin² + cos² = 1, and then factored again. Other sums are never opened: (x − y)²
/// would lose its digits where x is near y. Empty if multiplying out gives too many terms.
std::optional<Exprs> simplified(const Exprs& results, const Exprs& speeds);

}  // namespace swingmap
