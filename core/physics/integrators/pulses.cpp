#include "core/physics/integrators/pulses.hpp"

#include <algorithm>

#include "core/base/angles.hpp"
#include "core/graph/rewriting.hpp"
#include "core/graph/walk.hpp"

namespace swingmap {
namespace {

/// A part that rises to so many times its value at the step's ends is a pulse. Any less, and the
/// error estimate feels it from the nearer end.
constexpr double pulse_height = 8;
/// Radians. A wave then crosses a level no more than twice in a step.
constexpr double widest_turn = 2;
constexpr double unbounded = 1e30;

struct Interval {
  Expr low;
  Expr high;
};

/// What a node does in a step.
struct Sweep {
  enum Kind { constant, straight, curved };
  Expr first;
  Expr last;
  Interval all;
  Kind kind = constant;
  bool holds_state = false;
};

Interval hull_of(const Expr& a, const Expr& b) { return {min(a, b), max(a, b)}; }
Interval hull_of(const Interval& a, const Interval& b) {
  return {min(a.low, b.low), max(a.high, b.high)};
}
Interval size_within(const Interval& a) {
  return {max(max(a.low, -a.high), 0), max(-a.low, a.high)};
}
Interval times(const Interval& a, const Interval& b) {
  return hull_of(hull_of(a.low * b.low, a.low * b.high), hull_of(a.high * b.low, a.high * b.high));
}

bool is_square(const Expr& x) {
  return x.op() == Op::mul && x.operands()[0].identity() == x.operands()[1].identity();
}

Interval interval_of(const Expr& x, const std::vector<Sweep>& operands) {
  const Interval& a = operands.front().all;
  const Interval& b = operands.back().all;
  const auto at_ends = [&](const Interval& one) {
    Exprs low;
    for (const Sweep& operand : operands) low.push_back(operand.first);
    Exprs high = low;
    low[0] = one.low;
    high[0] = one.high;
    return hull_of(Expr::make(x.op(), low, x.detail()), Expr::make(x.op(), high, x.detail()));
  };
  const auto holds_angle = [&](double angle) {
    return floor((a.high - angle) / two_pi) - floor((a.low - angle) / two_pi);
  };
  switch (x.op()) {
    case Op::add:
      return {a.low + b.low, a.high + b.high};
    case Op::sub:
      return {a.low - b.high, a.high - b.low};
    case Op::abs:
      return size_within(a);
    case Op::mul:
      return is_square(x) ? times(size_within(a), size_within(a)) : times(a, b);
    case Op::div: {
      const Interval quotient = times(a, {1 / b.high, 1 / b.low});
      const Expr gap = size_within(b).low;
      return {if_positive(gap, quotient.low, -unbounded),
              if_positive(gap, quotient.high, unbounded)};
    }
    case Op::min:
    case Op::max:
      return {Expr::make(x.op(), {a.low, b.low}), Expr::make(x.op(), {a.high, b.high})};
    case Op::if_positive: {
      const Interval& then = operands[1].all;
      const Interval both = hull_of(then, b);
      return {if_positive(a.low, then.low, if_positive(a.high, both.low, b.low)),
              if_positive(a.low, then.high, if_positive(a.high, both.high, b.high))};
    }
    case Op::sin:
    case Op::cos: {
      const double crest = x.op() == Op::sin ? pi / 2 : 0;
      return {if_positive(holds_angle(crest + pi), -1, at_ends(a).low),
              if_positive(holds_angle(crest), 1, at_ends(a).high)};
    }
    case Op::pow:
      return at_ends(size_within(a));
    case Op::sqrt:
    case Op::log:
      return at_ends({max(a.low, 0), a.high});
    default:
      return at_ends(a);
  }
}

Sweep::Kind kind_of(const Expr& x, const std::vector<Sweep>& operands) {
  const Sweep::Kind most = std::ranges::max(operands, {}, &Sweep::kind).kind;
  const bool is_scaling =
      (x.op() == Op::mul && operands[0].kind == Sweep::constant) ||
      ((x.op() == Op::mul || x.op() == Op::div) && operands[1].kind == Sweep::constant);
  const bool is_linear = is_scaling || x.op() == Op::add || x.op() == Op::sub || x.op() == Op::neg;
  return is_linear || most == Sweep::constant ? most : Sweep::curved;
}

/// Positive if it is on one side of 0 at both ends, and may be on the other between.
Expr dips(const Sweep& a) {
  return max(min(min(a.first, a.last), -a.all.low), min(-max(a.first, a.last), a.all.high));
}

/// Positive if the node may hide a pulse; empty if it never can.
std::optional<Expr> hiding_in(const Expr& x, const Sweep& own, const std::vector<Sweep>& operands) {
  const Sweep& a = operands.front();
  const Sweep& b = operands.back();
  if (x.op() == Op::exp && a.kind == Sweep::curved)
    return a.all.high - max(a.first, a.last) - std::log(pulse_height);
  // Bounds on the state are loose, and jumps in it have a search of their own.
  if (own.holds_state) return std::nullopt;
  const bool is_high_power = is_square(x) && is_square(x.operands()[0]);
  if (is_high_power || (x.op() == Op::div && b.kind == Sweep::curved) ||
      (x.op() == Op::pow && a.kind == Sweep::curved))
    return size_within(own.all).high - pulse_height * max(abs(own.first), abs(own.last));
  if ((x.op() == Op::min || x.op() == Op::max) && std::max(a.kind, b.kind) == Sweep::curved)
    return dips(
        {a.first - b.first, a.last - b.last, {a.all.low - b.all.high, a.all.high - b.all.low}});
  return std::nullopt;
}

}  // namespace

Pulses::Pulses(const Exprs& results, std::size_t state_size, bool follows_waves) {
  const Exprs lanes = inputs(Op::lane, 0, 2 * state_size + 2);
  Exprs turns;
  const auto note = [&](const Expr& hiding) { hides_ = if_positive(hiding, 1, hides_); };
  const auto sweep_of = [&](const Expr& x, const std::vector<Sweep>& operands) -> Sweep {
    if (x.op() == Op::lane) {
      const auto i = static_cast<std::size_t>(x.detail());
      const Expr& last = lanes[state_size + 1 + i];
      return {lanes[i], last, hull_of(lanes[i], last), Sweep::straight, i < state_size};
    }
    if (operands.empty() || kind_of(x, operands) == Sweep::constant) return {x, x, {x, x}};
    const auto at = [&](Expr Sweep::*end) {
      Exprs values;
      for (const Sweep& operand : operands) values.push_back(operand.*end);
      return Expr::make(x.op(), values, x.detail());
    };
    Sweep own{at(&Sweep::first),
              at(&Sweep::last),
              {},
              kind_of(x, operands),
              std::ranges::any_of(operands, &Sweep::holds_state)};
    own.all = own.kind == Sweep::straight ? hull_of(own.first, own.last) : interval_of(x, operands);

    const Sweep& a = operands.front();
    if (const std::optional<Expr> hiding = hiding_in(x, own, operands)) note(*hiding);
    if (x.op() == Op::if_positive && a.kind == Sweep::curved && !a.holds_state) note(dips(a));
    if (const double radians = radians_in(x); radians > 0 && (follows_waves || !own.holds_state))
      turns.push_back((a.all.high - a.all.low) * radians - widest_turn);
    return own;
  };
  highest_ = folded<Sweep>(results, sweep_of).front().all.high;
  if (!follows_waves && !exist()) return;
  std::ranges::for_each(turns, note);
}

Expr Pulses::hide(const Exprs& constants, const Exprs& ends) const {
  return substituted({hides_}, ends, constants).front();
}

Expr Pulses::highest(const Exprs& constants, const Exprs& ends) const {
  return substituted({highest_}, ends, constants).front();
}

}  // namespace swingmap
