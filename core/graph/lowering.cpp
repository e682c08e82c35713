#include "core/graph/lowering.hpp"

#include "core/graph/series.hpp"
#include "core/graph/walk.hpp"

namespace swingmap {
namespace {

/// The Taylor coefficients in ω² of cos(hω) if `odd` is 0, or of sin(hω)/ω if it is 1.
Exprs turn_series(const Expr& h, std::size_t odd, std::size_t terms) {
  Exprs series{odd == 1 ? h : 1};
  for (std::size_t n = 2 + odd; series.size() < terms; n += 2) {
    series.push_back(series.back() * h * h / -static_cast<double>(n * (n - 1)));
  }
  return series;
}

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

/// Exponentials, logarithms and powers in IEEE operations, for floats or else doubles.
struct Exponentials {
  bool single;

  /// Off by under 2 units in the last place, as is expm1().
  [[nodiscard]] Expr exp(const Expr& x) const {
    const double limit = single ? 110 : 750;
    const auto [doublings, excess] = reduced(x, -limit, limit, single);
    // In two halves, so that it can overflow and underflow.
    const Expr half = floor(doublings * 0.5);
    return (excess + 1) * two_to(half) * two_to(doublings - half);
  }

  [[nodiscard]] Expr expm1(const Expr& x) const {
    const double limit = single ? 88 : 709;
    const auto [doublings, excess] = reduced(x, -40, limit, single);
    const Expr scale = two_to(doublings);
    return if_positive(x - limit, x * (single ? 1e38 : 1e308), scale * excess + max(-1, scale - 1));
  }

  /// Off by under 3 units in the last place, for x from 1e-37 to 1e37, or in doubles 1e±307.
  [[nodiscard]] Expr log(const Expr& x) const {
    const double most = single ? 126 : 1022;
    const Expr doublings =
        min(most, max(-most, Expr::make(Op::exponent, {x * std::numbers::sqrt2})));
    const Expr value =
        doublings * std::numbers::ln2 + log_near_one(x * two_to(-doublings), single ? 9 : 21);
    // That gives −∞ for 0, and otherwise NaN.
    return if_positive(x, value, -1 / abs(sqrt(x)));
  }

  /// The error grows with the logarithm of the result.
  [[nodiscard]] Expr pow(const Expr& base, const Expr& power) const {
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
};

class Lowering {
 public:
  explicit Lowering(const Arithmetic& arithmetic)
      : exact_(arithmetic.real == Real::mpfr),
        single_(arithmetic.real == Real::float32),
        has_sines_(exact_ || arithmetic.library_sines),
        in_double_(arithmetic.rough_sines ? Sines::rough : Sines::full) {}

  Expr of(const Expr& x) {
    return fill_in(known_, x, [this](const Expr& node) { return spelt_out(node); });
  }

 private:
  Expr spelt_out(const Expr& x) {
    if (!has_sines_ && x.op() == Op::sin) return sin_cos_of(x.operands()[0]).sin;
    if (!has_sines_ && x.op() == Op::cos) return sin_cos_of(x.operands()[0]).cos;
    Exprs a;
    for (const Expr& operand : x.operands()) a.push_back(of(operand));
    if (x.op() == Op::within_turn) return a[0];
    if (x.op() == Op::small_turn) return a[0] + a[1] * a[2];
    if (!exact_ && x.op() == Op::exact_pi) return pi;
    if (!exact_ && x.op() == Op::tiny) return 1e-30;
    if (!exact_ && x.op() == Op::wrap) return wrap(a[0]);
    if (!has_sines_ && x.op() == Op::angle_of) return arc(a[0], a[1], a[2]);
    const Exponentials exponentials{single_};
    if (!exact_ && x.op() == Op::exp) return exponentials.exp(a[0]);
    if (!exact_ && x.op() == Op::expm1) return exponentials.expm1(a[0]);
    if (!exact_ && x.op() == Op::log) return exponentials.log(a[0]);
    if (!exact_ && x.op() == Op::pow) return exponentials.pow(a[0], a[1]);
    return Expr::make(x.op(), a, x.detail());
  }

  static Expr wrap(const Expr& angle) { return angle - round(angle * (1 / two_pi)) * two_pi; }

  /// `angle` is not yet lowered, so that it still shows its promises.
  SinCos<Expr> sin_cos_of(const Expr& angle) {
    if (const auto found = sines_.find(angle.identity()); found != sines_.end())
      return found->second;
    const bool is_wrapped = angle.op() == Op::wrap || angle.op() == Op::within_turn;
    const SinCos<Expr> both = angle.op() == Op::small_turn
                                  ? after_turn(angle)
                                  : by_half_angle(is_wrapped ? of(angle) : wrap(of(angle)),
                                                  single_ ? Sines::single : in_double_);
    return sines_[angle.identity()] = both;
  }

  SinCos<Expr> after_turn(const Expr& angle) {
    const SinCos<Expr> from = sin_cos_of(angle.operands()[0]);
    const Expr h = of(angle.operands()[1]);
    const Expr omega = of(angle.operands()[2]);
    const bool halved = angle.detail() <= small_turn / 2;
    const std::size_t sin_terms = single_ ? 2 : (halved ? 4 : 5);
    const std::size_t cos_terms = single_ ? (halved ? 2 : 3) : 5;
    const Expr square = omega * omega;
    const Expr sine = omega * horner(square, turn_series(h, 1, sin_terms));
    const Expr cosine = horner(square, turn_series(h, 0, cos_terms));
    return {from.sin * cosine + from.cos * sine, from.cos * cosine - from.sin * sine};
  }

  [[nodiscard]] Expr arc(const Expr& sine, const Expr& cosine, const Expr& length) const {
    static const std::array arcs{double_arc_series(12), double_arc_series(6)};
    const Expr rise = abs(sine);
    const Expr run = abs(cosine);
    const Expr half_tan = min(rise, run) / (max(rise, run) + length);
    Expr angle = half_tan * horner(half_tan * half_tan, arcs[single_ ? 1 : 0]);
    angle = if_positive(rise - run, pi / 2 - angle, angle);
    angle = if_positive(cosine, angle, pi - angle);
    return if_positive(sine, angle, -angle);
  }

  bool exact_;
  bool single_;
  bool has_sines_;
  Sines in_double_;
  std::unordered_map<const void*, Expr> known_;
  std::unordered_map<const void*, SinCos<Expr>> sines_;
};

}  // namespace

Exprs lowered(const Exprs& results, const Arithmetic& arithmetic) {
  Lowering lowering(arithmetic);
  Exprs all;
  for (const Expr& result : results) all.push_back(lowering.of(result));
  return all;
}

}  // namespace swingmap
