#include "core/graph/exponentials.hpp"

#include <cmath>
#include <numbers>

#include "core/graph/series.hpp"

namespace swingmap {
namespace {

/// x = doublings·ln 2 + log(1 + excess).
struct Reduced {
  Expr doublings;
  Expr excess;
};

/// An x beyond the limits is taken at the limit, but NaN stays.
Reduced reduced(const Expr& x, double low, double high, bool single) {
  const Expr limited = min(high, max(low, x));
  const Expr doublings = round(limited * std::numbers::log2e);
  // ln 2 in two parts, the first with so few digits that its multiples are exact (Cody and Waite).
  // The max() changes nothing, but keeps a GL driver from adding the parts together again.
  const double coarse = single ? 0x1.62e4p-1 : 0x1.62e42feep-1;
  const double fine = single ? std::numbers::ln2 - coarse : 0x1.a39ef35793c76p-33;
  const Expr rest = max(-1, limited - doublings * coarse) - doublings * fine;
  std::vector<double> taylor{0.5};
  for (int power = 3; power <= (single ? 7 : 13); ++power) taylor.push_back(taylor.back() / power);
  return {doublings, rest + rest * rest * horner(rest, taylor)};
}

Expr two_to(const Expr& power) { return Expr::make(Op::two_to, {power}); }

}  // namespace

Expr Exponentials::exp(const Expr& x) const {
  const double limit = single ? 110 : 750;
  const auto [doublings, excess] = reduced(x, -limit, limit, single);
  // In two halves, so that it can overflow and underflow.
  const Expr half = floor(doublings * 0.5);
  return (excess + 1) * two_to(half) * two_to(doublings - half);
}

Expr Exponentials::expm1(const Expr& x) const {
  const double limit = single ? 88 : 709;
  const auto [doublings, excess] = reduced(x, -40, limit, single);
  const Expr scale = two_to(doublings);
  return if_positive(x - limit, x * (single ? 1e38 : 1e308), scale * excess + max(-1, scale - 1));
}

Expr Exponentials::log(const Expr& x) const {
  const double most = single ? 126 : 1022;
  const Expr doublings = min(most, max(-most, Expr::make(Op::exponent, {x * std::numbers::sqrt2})));
  const Expr value =
      doublings * std::numbers::ln2 + log_near_one(x * two_to(-doublings), single ? 9 : 21);
  // That gives −∞ for 0, and otherwise NaN.
  return if_positive(x, value, -1 / abs(sqrt(x)));
}

Expr Exponentials::pow(const Expr& base, const Expr& power) const {
  const double halves = 2 * power.detail();
  if (power.op() == Op::literal && std::abs(halves) < 64 && std::abs(std::fmod(halves, 2)) == 1) {
    const Expr size = whole_power(base, static_cast<int>(std::abs(halves) / 2)) * sqrt(base);
    return halves > 0 ? size : 1 / size;
  }
  const Expr size = if_positive(abs(power - round(power)), base, abs(base));
  const Expr sign_if_negative = 1 - 2 * abs(power - 2 * round(power * 0.5));
  // A finite logarithm makes 0⁰ come to 1.
  return if_positive(-base, sign_if_negative, 1) * exp(power * max(-1e30, log(size)));
}

}  // namespace swingmap
