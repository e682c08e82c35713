#include "core/physics/integrators/adaptive_record.hpp"

namespace swingmap::adaptive {
namespace {

/// Later than any time, and within the range of a float.
constexpr double far_off = 1e30;

}  // namespace

Goal<double> goal_of(const Steps& steps) {
  const auto taken = static_cast<double>(steps.taken);
  if (steps.h < steps.dt)
    return {far_off / 2, taken, steps.h / steps.dt, steps.dt, steps.tolerance};
  return {taken + steps.count, far_off, 0, steps.dt, steps.tolerance};
}

Exprs attempted(const Exprs& record, const Goal<Expr>& goal,
                const std::function<Attempt(const Exprs&, const Expr&, const Expr&)>& attempt) {
  const Exprs before = slice(record, 0, record.size() - Timing<Expr>::size);
  const auto now = Timing<Expr>::at(&record[before.size()]);
  const Expr left = (goal.whole - now.whole) + (goal.fraction - now.fraction);
  const Expr length = min(now.length, left);
  const Attempt tried = attempt(before, length * goal.dt, now.ticks() * goal.dt);

  // These are 1 or 0.
  const StepRuling<Expr> ruling = rule_on_step(tried.error * (1 / goal.tolerance),
                                               if_positive(tried.doubt - goal.tolerance, 1, 0));
  const Expr is_made = is_busy(now.due, goal.limit);
  const Expr is_good = is_made * ruling.stands;
  const Expr holds_event = if_positive(tried.overshoot, is_good, 0);
  const Expr moves = is_good - holds_event;

  Exprs next;
  for (std::size_t i = 0; i < before.size(); ++i)
    next.push_back(if_positive(moves, tried.numbers[i], before[i]));
  const Expr gone = if_positive(moves, length, 0);
  const Expr carry = floor(now.fraction + gone);
  Timing<Expr> then{now.whole + carry, (now.fraction + gone) - carry};
  const Expr wanted = length * ruling.growth;
  then.length = if_positive(holds_event, length, if_positive(is_made, wanted, now.length));
  then.attempts_left = attempts_after(now.attempts_left, gone, is_made);

  const Expr has_landed = if_positive(left - now.length, 0, moves);
  const Expr due = if_positive(has_landed, far_off, then.ticks() + then.length);
  const Expr goes_on = if_positive(then.attempts_left, 1 - holds_event, 0);
  then.due = if_positive(is_made, if_positive(goes_on, due, -1), now.due);
  // No sound state is so large.
  next.front() = if_positive(then.attempts_left, next.front(), far_off);
  const std::array timing = then.numbers();
  return joined(next, {timing.begin(), timing.end()});
}

}  // namespace swingmap::adaptive
