#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace swingmap {

/// One item of a typed expression, which is kept in postfix order.
struct Term {
  enum class Kind { digits, name, call, negate, degrees, add, subtract, multiply, divide, power };

  Kind kind;
  std::string text;  ///< The digits, or the name of a value or function, as typed. π is "pi".
  std::size_t column = 0;  ///< In characters, from 1.
  std::size_t arity = 0;   ///< How many values it takes off the stack.
};

inline constexpr std::size_t deepest_nesting = 64;

/// Reads + − × ÷, ^ or ** (from the right, and before a leading minus), brackets, names and calls.
/// A number may stand straight before pi, and "deg", "°" or "rad" gives the unit of the product
/// before it. It knows no names, so numbers and equations can share it. Throws an InputError that
/// gives the column.
std::vector<Term> parse_expression(std::string_view text);

/// Folds the terms with apply(term, operands), which returns a T.
template <class T, class Apply>
T evaluate(const std::vector<Term>& terms, const Apply& apply) {
  std::vector<T> stack;
  for (const Term& term : terms) {
    const auto first = stack.end() - static_cast<std::ptrdiff_t>(term.arity);
    const std::vector<T> operands(first, stack.end());
    for (std::size_t i = 0; i < term.arity; ++i) stack.pop_back();
    stack.push_back(apply(term, operands));
  }
  return stack.back();
}

}  // namespace swingmap
