#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"

namespace swingmap {

/// One item of a typed expression, which is kept in postfix order.
struct Term {
  enum class Kind {
    digits,
    name,
    call,
    negate,
    degrees,
    add,
    subtract,
    multiply,
    divide,
    power,
    // Only in formulas:
    prime,
    group,
    above,
    at_least,
    below,
    at_most,
    both,
    either,
    equals
  };

  Kind kind;
  std::string text;        ///< The digits or the name, as typed. π is "pi".
  std::size_t column = 0;  ///< In characters, from 1.
  std::size_t arity = 0;   ///< How many values it takes off the stack.
};

inline constexpr std::size_t deepest_nesting = 64;

/// A fault at one place in an expression.
class ExpressionError : public InputError {
 public:
  ExpressionError(std::size_t its_column, std::string_view its_fault, std::string_view its_remedy)
      : InputError("at column {}, {}. {}.", its_column, its_fault, its_remedy),
        column(its_column),
        fault(its_fault),
        remedy(its_remedy) {}

  std::size_t column;
  std::string fault;
  std::string remedy;
};

/// Reads + − × ÷, ^ or ** (from the right, and before a leading minus), brackets, names and calls.
/// A number may stand straight before pi, and "deg", "°" or "rad" gives the unit of the product
/// before it. It knows no names, so numbers and equations can share it. Throws ExpressionError.
std::vector<Term> parse_expression(std::string_view text);
/// The same, and also primes, raised digits, Greek letters, groups such as (a, b), comparisons with
/// "and" and "or", and one "=". Unless `dt` is a name, dx/dt and d^2x/dt^2 become primes.
std::vector<Term> parse_formula(std::string_view text, bool dt_is_a_name = false);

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
