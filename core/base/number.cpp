#include "core/base/number.hpp"

#include <cmath>
#include <optional>

#include "core/base/big.hpp"
#include "core/base/error.hpp"
#include "core/base/expression.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

Big big_pi() { return Big::pi(big_bits); }

using Operands = std::vector<Big>;

struct BigFunction {
  std::string_view name;
  std::size_t arity;
  Big (*of)(const Operands&);
};

constexpr std::array<BigFunction, 17> big_functions{{
    {"sin", 1, [](const Operands& x) { return sin(x[0]); }},
    {"cos", 1, [](const Operands& x) { return cos(x[0]); }},
    {"tan", 1, [](const Operands& x) { return tan(x[0]); }},
    {"asin", 1, [](const Operands& x) { return asin(x[0]); }},
    {"acos", 1, [](const Operands& x) { return acos(x[0]); }},
    {"atan", 1, [](const Operands& x) { return atan(x[0]); }},
    {"sinh", 1, [](const Operands& x) { return sinh(x[0]); }},
    {"cosh", 1, [](const Operands& x) { return cosh(x[0]); }},
    {"tanh", 1, [](const Operands& x) { return tanh(x[0]); }},
    {"exp", 1, [](const Operands& x) { return exp(x[0]); }},
    {"log", 1, [](const Operands& x) { return log(x[0]); }},
    {"sqrt", 1, [](const Operands& x) { return sqrt(x[0]); }},
    {"abs", 1, [](const Operands& x) { return abs(x[0]); }},
    {"sign", 1, [](const Operands& x) { return big(mpfr_sgn(x[0].get())); }},
    {"atan2", 2, [](const Operands& x) { return atan2(x[0], x[1]); }},
    {"min", 2, [](const Operands& x) { return min(x[0], x[1]); }},
    {"max", 2, [](const Operands& x) { return max(x[0], x[1]); }},
}};

Big called(const Term& term, const Operands& x) {
  const BigFunction& function = big_functions.at(find_named("function", term.text, big_functions));
  if (x.size() == function.arity) return function.of(x);
  throw InputError("{} takes {}. Write decimals with a point, as in 9.81.", function.name,
                   function.arity == 1 ? "one value" : "two values");
}

Big term_value(const Term& term, const Operands& x) {
  switch (term.kind) {
    case Term::Kind::digits:
      return {term.text, big_bits};
    case Term::Kind::name:
      if (lower_case(term.text) == "pi") return big_pi();
      throw InputError("{} has no value. Write it like 9.81, 1e-3, 120deg, -2pi/3 or sqrt(2)/2.",
                       in_quotes(term.text));
    case Term::Kind::call:
      return called(term, x);
    case Term::Kind::negate:
      return -x[0];
    case Term::Kind::degrees:
      return x[0] * big_pi() / 180;
    case Term::Kind::add:
      return x[0] + x[1];
    case Term::Kind::subtract:
      return x[0] - x[1];
    case Term::Kind::multiply:
      return x[0] * x[1];
    case Term::Kind::divide:
      return x[0] / x[1];
    default:
      return pow(x[0], x[1]);
  }
}

Big value_of_text(std::string_view text) {
  return evaluate<Big>(parse_expression(text), [](const Term& term, const Operands& x) {
    // The sine of a far larger number would take MPFR for ever.
    constexpr mpfr_exp_t most_binary_digits = 4096;
    Big value = term_value(term, x);
    if (isnan(value))
      throw InputError("at column {}, it has no real value. Check the signs.", term.column);
    if (isinf(value) || (value != 0 && mpfr_get_exp(value.get()) > most_binary_digits))
      throw InputError("at column {}, it is not finite. Give a number below 1e308 in size.",
                       term.column);
    return value;
  });
}

/// `value` as a fraction of π with a modest denominator, if it is one, by continued fractions.
std::optional<std::string> as_fraction_of_pi(const Big& value, const Big& tolerance) {
  constexpr double largest_term = 1e6;
  Big rest = abs(value) / big_pi();
  std::array<double, 2> tops{0, 1};
  std::array<double, 2> bottoms{1, 0};
  while (true) {
    const Big whole = floor(rest);
    tops = {tops[1], whole.to_double() * tops[1] + tops[0]};
    bottoms = {bottoms[1], whole.to_double() * bottoms[1] + bottoms[0]};
    if (!(std::max(tops[1], bottoms[1]) <= largest_term)) return std::nullopt;
    if (abs(big_pi() * tops[1] / bottoms[1] - abs(value)) <= tolerance) break;
    rest = 1 / (rest - whole);
  }
  return fmt::format("{}{}pi{}", value < 0 ? "-" : "",
                     tops[1] == 1 ? "" : fmt::format("{}", tops[1]),
                     bottoms[1] == 1 ? "" : fmt::format("/{}", bottoms[1]));
}

}  // namespace

Number::Number(double value) : text_(fmt::format("{}", value)), value_(value) {}

Number Number::parse(std::string_view text) {
  if (text.size() > most_characters) {
    throw InputError("{} is too long: a number may have {} characters.", in_quotes(text),
                     most_characters);
  }
  Number number;
  number.text_ = trimmed(text);
  blaming(fmt::format("{} is not a number", in_quotes(text)),
          [&] { number.value_ = value_of_text(number.text_).to_double(); });
  if (!std::isfinite(number.value_)) {
    throw InputError("{} is not finite. Give a number below 1e308 in size.", in_quotes(text));
  }
  return number;
}

Big big(const Number& number) { return value_of_text(number.text()); }

Number number_near(const Big& value, const Big& tolerance) {
  if (abs(value) <= tolerance) return {};
  const long digits =
      std::max(1L, std::lround(ceil(log10(abs(value) / tolerance)).to_double()) + 1);
  const std::string decimal = value.text(fmt::format("%.{}RNg", digits));
  // A few digits match some fraction of π by chance; twenty do not.
  const bool long_decimal = decimal.size() > 20;
  return Number::parse(long_decimal ? as_fraction_of_pi(value, tolerance).value_or(decimal)
                                    : decimal);
}

}  // namespace swingmap
