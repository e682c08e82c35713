#pragma once

#include <span>
#include <string_view>

#include "core/graph/expr.hpp"

namespace swingmap {

/// A function that formulas may call.
struct FormulaFunction {
  std::string_view name;
  std::size_t least_values;
  std::size_t most_values;
  Expr (*of)(const Exprs&);
};

/// With the names that SymPy prints.
std::span<const FormulaFunction> formula_functions();

/// The operators. Each works out numbers alone, where the result is exact, so that x^(3/2) is known
/// for a square root.
Expr sum_in_formula(const Expr& a, const Expr& b);
Expr product_in_formula(const Expr& a, const Expr& b);
Expr quotient_in_formula(const Expr& a, const Expr& b);
Expr power_in_formula(const Expr& base, const Expr& power);

/// Whether a number may be a literal: floats hold it, and so do doubles its sums and products.
bool is_plain_number(double value);

}  // namespace swingmap
