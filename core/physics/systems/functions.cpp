#include "core/physics/systems/functions.hpp"

#include <array>
#include <cmath>
#include <numeric>

namespace swingmap {
namespace {

constexpr std::size_t any_number = 1000;

bool are_literals(const Expr& a, const Expr& b) {
  return a.op() == Op::literal && b.op() == Op::literal;
}

/// In (−π, π]. angle_of() gives −π for a rise of 0.
Expr direction_of(const Expr& rise, const Expr& run, const Expr& length) {
  return -angle_of(Expr::make(Op::neg, {rise}), run, length);
}

Expr arc_tangent(const Expr& rise, const Expr& run) {
  // The tiny makes atan2(0, 0) come to 0.
  const Expr ahead = run.is(1) ? run : run + tiny();
  return direction_of(rise, ahead, sqrt(rise * rise + ahead * ahead));
}

Expr other_side(const Expr& x) { return sqrt((1 - x) * (1 + x)); }

Expr hyperbolic_tangent(const Expr& x) {
  const Expr excess = expm1(2 * min(20, max(-20, x)));
  return excess / (excess + 2);
}

Expr least_of(const Exprs& x) {
  return std::accumulate(x.begin() + 1, x.end(), x[0],
                         [](const Expr& a, const Expr& b) { return min(a, b); });
}

Expr greatest_of(const Exprs& x) {
  return std::accumulate(x.begin() + 1, x.end(), x[0],
                         [](const Expr& a, const Expr& b) { return max(a, b); });
}

/// As a jump between the even and the odd stretches. Each side holds its value half way into the
/// next stretch, so that a step can be split where it crosses.
Expr whole_part(const Expr& x) {
  const Expr from_even = x - 2 * round(0.5 * x);
  const Expr level = from_even * (1 - abs(from_even));
  return if_positive(level, 2 * round(0.5 * (x - 0.5)),
                     if_positive(-level, 2 * round(0.5 * (x - 1.5)) + 1, round(x)));
}

constexpr auto known_functions = std::to_array<FormulaFunction>({
    {"sin", 1, 1, [](const Exprs& x) { return sin(x[0]); }},
    {"cos", 1, 1, [](const Exprs& x) { return cos(x[0]); }},
    {"tan", 1, 1, [](const Exprs& x) { return sin(x[0]) / cos(x[0]); }},
    {"asin", 1, 1, [](const Exprs& x) { return direction_of(x[0], other_side(x[0]), 1); }},
    {"acos", 1, 1, [](const Exprs& x) { return direction_of(other_side(x[0]), x[0], 1); }},
    {"atan", 1, 1, [](const Exprs& x) { return arc_tangent(x[0], 1); }},
    {"atan2", 2, 2, [](const Exprs& x) { return arc_tangent(x[0], x[1]); }},
    {"sinh", 1, 1, [](const Exprs& x) { return 0.5 * (expm1(x[0]) - expm1(-x[0])); }},
    {"cosh", 1, 1, [](const Exprs& x) { return 0.5 * (exp(x[0]) + exp(-x[0])); }},
    {"tanh", 1, 1, [](const Exprs& x) { return hyperbolic_tangent(x[0]); }},
    {"exp", 1, 1, [](const Exprs& x) { return exp(x[0]); }},
    {"log", 1, 1, [](const Exprs& x) { return log(x[0]); }},
    {"sqrt", 1, 1, [](const Exprs& x) { return sqrt(x[0]); }},
    {"abs", 1, 1, [](const Exprs& x) { return abs(x[0]); }},
    {"sign", 1, 1, [](const Exprs& x) { return sign(x[0]); }},
    {"sgn", 1, 1, [](const Exprs& x) { return sign(x[0]); }},
    {"floor", 1, 1, [](const Exprs& x) { return whole_part(x[0]); }},
    {"ceil", 1, 1, [](const Exprs& x) { return -whole_part(-x[0]); }},
    {"mod", 2, 2, [](const Exprs& x) { return x[0] - x[1] * whole_part(x[0] / x[1]); }},
    {"min", 2, any_number, least_of},
    {"max", 2, any_number, greatest_of},
    {"ln", 1, 1, [](const Exprs& x) { return log(x[0]); }},
    {"sec", 1, 1, [](const Exprs& x) { return 1 / cos(x[0]); }},
    {"csc", 1, 1, [](const Exprs& x) { return 1 / sin(x[0]); }},
    {"cot", 1, 1, [](const Exprs& x) { return cos(x[0]) / sin(x[0]); }},
    {"Abs", 1, 1, [](const Exprs& x) { return abs(x[0]); }},
    {"Min", 2, any_number, least_of},
    {"Max", 2, any_number, greatest_of},
    {"Rational", 2, 2, [](const Exprs& x) { return quotient_in_formula(x[0], x[1]); }},
    {"Heaviside", 1, 2,
     [](const Exprs&
            x) { return if_positive(x[0], 1, if_positive(-x[0], 0, x.size() > 1 ? x[1] : 0.5)); }},
});

}  // namespace

std::span<const FormulaFunction> formula_functions() { return known_functions; }

bool is_plain_number(double value) {
  return value == 0 || (std::abs(value) <= 0x1p20 && std::abs(value) >= 0x1p-8 &&
                        static_cast<float>(value) == value);
}

Expr sum_in_formula(const Expr& a, const Expr& b) {
  const double sum = a.detail() + b.detail();
  return are_literals(a, b) && is_plain_number(sum) ? sum : a + b;
}

Expr product_in_formula(const Expr& a, const Expr& b) {
  const double product = a.detail() * b.detail();
  return are_literals(a, b) && is_plain_number(product) ? product : a * b;
}

Expr quotient_in_formula(const Expr& a, const Expr& b) {
  if (are_literals(a, b) && b.detail() != 0) {
    const double quotient = a.detail() / b.detail();
    return is_plain_number(quotient) && quotient * b.detail() == a.detail() ? quotient : a / b;
  }
  // Dividing is slow, and one reciprocal often serves several terms, or every step.
  return a * (1 / b);
}

Expr power_in_formula(const Expr& base, const Expr& power) {
  const double times = power.detail();
  const bool is_whole =
      power.op() == Op::literal && times == std::round(times) && std::abs(times) <= 64;
  return is_whole ? whole_power(base, static_cast<int>(times)) : pow(base, power);
}

}  // namespace swingmap
