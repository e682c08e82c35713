#pragma once

#include <string>

#include "core/graph/expr.hpp"

namespace swingmap {

/// A function `(x, y)` in doubles, which reads the lane inputs from the array `x` and then writes
/// the results to the array `y`. The two may be one.
std::string javascript_function(const Exprs& results);

/// With every digit, and with JavaScript's names for what is not finite.
std::string javascript_number(double value);

}  // namespace swingmap
