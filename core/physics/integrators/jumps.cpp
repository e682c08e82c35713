#include "core/physics/integrators/jumps.hpp"

#include <algorithm>

#include "core/graph/elimination.hpp"
#include "core/graph/rewriting.hpp"
#include "core/graph/walk.hpp"
#include "core/physics/integrators/events.hpp"

namespace swingmap {
namespace {

/// A condition is taken apart to this depth, since helpers can make a vast one from a few lines.
constexpr int deepest_condition = 6;
/// A motion is on a level if its jump would cover the rest in this share of the step.
constexpr double on_level = 1e-7;

bool is_choice(const Expr& x) { return x.op() == Op::min || x.op() == Op::max; }

/// The same value as a min() or max(), if a sum holds one of those or an abs().
Expr as_choice(const Expr& x, int depth) {
  const Exprs& a = x.operands();
  if (x.op() == Op::abs) return max(a[0], -a[0]);
  if (depth == 0 || (x.op() != Op::add && x.op() != Op::sub && x.op() != Op::neg)) return x;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Expr choice = as_choice(a[i], depth - 1);
    if (!is_choice(choice)) continue;
    Exprs parts;
    for (const Expr& part : choice.operands()) {
      Exprs own = a;
      own[i] = part;
      parts.push_back(Expr::make(x.op(), own));
    }
    const bool turns = x.op() == Op::neg || (x.op() == Op::sub && i == 1);
    return Expr::make((choice.op() == Op::min) == turns ? Op::max : Op::min, parts);
  }
  return x;
}

/// Finds the levels that conditions are made of.
class LevelFinder {
 public:
  explicit LevelFinder(std::size_t first_side) : first_side_(first_side) {}

  Exprs levels;

  /// What is positive when the test is, going by the sides of its levels.
  Expr by_sides(const Expr& test, int depth = deepest_condition) {
    const Exprs& a = test.operands();
    if (lanes_in({test}).empty()) return test;
    if (test.op() == Op::neg) return -by_sides(a[0], depth);
    if (test.op() == Op::add && a[1].op() == Op::tiny) return by_sides(a[0], depth) + a[1];
    if (const Expr choice = as_choice(test, depth); depth > 0 && is_choice(choice)) {
      return Expr::make(choice.op(), {by_sides(choice.operands()[0], depth - 1),
                                      by_sides(choice.operands()[1], depth - 1)});
    }
    if (const std::optional<Expr> known = side_of(test)) return *known;
    levels.push_back(interned_(test));
    return side(levels.size() - 1);
  }

  /// Empty unless it, or its opposite, is a level already.
  std::optional<Expr> side_of(const Expr& x) {
    if (const std::size_t place = place_of(x); place < levels.size()) return side(place);
    if (x.op() != Op::sub) return std::nullopt;
    const std::size_t mirror = place_of(Expr::make(Op::sub, {x.operands()[1], x.operands()[0]}));
    return mirror < levels.size() ? std::optional(-side(mirror)) : std::nullopt;
  }

 private:
  std::size_t place_of(const Expr& level) {
    return std::ranges::find(levels, interned_(level).identity(), &Expr::identity) - levels.begin();
  }
  [[nodiscard]] Expr side(std::size_t place) const {
    return inputs(Op::lane, first_side_ + place, 1).front();
  }

  std::size_t first_side_;
  Interner interned_;
};

bool may_lack_a_value(const Exprs& results) {
  return std::ranges::any_of(nodes_of(results), [](const Expr& x) {
    return x.op() == Op::sqrt || x.op() == Op::log || x.op() == Op::pow;
  });
}

/// The shares from 0 to 1 for which `rows` times them come to `wanted`, as far as those limits
/// allow. One that is not `free` is 0. Each round settles which are at a limit.
Exprs shares_within_limits(const std::vector<Exprs>& rows, const Exprs& wanted, const Exprs& free) {
  const std::size_t n = wanted.size();
  std::size_t entries = 0;
  for (const Exprs& row : rows)
    entries += std::ranges::count_if(row, [](const Expr& x) { return !x.is(0); });
  const auto best_alone = [&](const Exprs& shares) {
    Exprs best = wanted;
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = 0; j < n; ++j)
        best[i] = i == j ? best[i] : best[i] - rows[i][j] * shares[j];
      best[i] = if_positive(free[i], best[i] / rows[i][i], 0);
    }
    return best;
  };
  Exprs best = best_alone(Exprs(n, entries > n ? 0.5 : 0));
  for (int round = 0; entries > n && round < 3; ++round) {
    std::vector<Exprs> active = rows;
    Exprs right;
    for (std::size_t i = 0; i < n; ++i) {
      const Expr is_inside = min(best[i], 1 - best[i]);
      for (Expr& entry : active[i]) entry = if_positive(is_inside, entry / rows[i][i], 0);
      // Two jumps on one level would make it singular.
      active[i][i] = 1 + 1e-13;
      right.push_back(
          if_positive(is_inside, wanted[i] / rows[i][i], generic::clamp(best[i], 0, 1)));
    }
    best = best_alone(Elimination(active).solved(right));
  }
  for (Expr& share : best) share = generic::clamp(share, 0, 1);
  return best;
}

}  // namespace

struct Jumps::Motion {
  Exprs rates;
  Exprs levels;
  Exprs rises;  ///< The levels' rates.
  // These have an entry for each sticky jump.
  Exprs held;
  Exprs grips;   ///< How much it lowers the rate of that.
  Exprs shares;  ///< How far toward its positive side it is, if it slides.

  [[nodiscard]] Moving<Expr> along(std::size_t j, const Expr& way) const {
    return {way * levels[j], way * rises[j]};
  }
};

Jumps::Jumps(const Exprs& rates, std::size_t state_size) : size_(state_size) {
  LevelFinder finder(size_ + 1);
  for (const Expr& x : nodes_of(rates)) {
    if (x.op() == Op::if_positive) finder.by_sides(x.operands()[0]);
  }
  rates_ = folded<Expr>(rates, [&](const Expr& x, Exprs operands) {
    if (operands.empty()) return x;
    // Friction often has a kink just where it jumps.
    if (const auto side = x.op() == Op::abs && !finder.levels.empty()
                              ? finder.side_of(x.operands()[0])
                              : std::nullopt)
      return if_positive(*side, operands[0], -operands[0]);
    if (x.op() != Op::if_positive) return Expr::make(x.op(), operands, x.detail());
    const Expr held = if_positive(finder.by_sides(x.operands()[0]), operands[1], operands[2]);
    // A side that is held may have no value just beyond its level.
    return may_lack_a_value(slice(operands, 1, 2)) ? if_positive(abs(held) + 1, held, x) : held;
  });
  levels_ = finder.levels;

  std::size_t constants = 0;
  for (const Expr& x : nodes_of(rates)) {
    if (x.op() == Op::shared)
      constants = std::max(constants, static_cast<std::size_t>(x.detail()) + 1);
  }
  const Exprs lanes = inputs(Op::lane, 0, size_ + 1 + levels_.size());
  const Exprs shared = inputs(Op::shared, 0, constants);
  for (std::size_t j = 0; j < levels_.size(); ++j) {
    const auto feels_it = [&](std::size_t i) {
      return i < size_ && lanes_in({rates_[i]}).contains(size_ + 1 + j);
    };
    const bool is_relay = std::ranges::none_of(lanes_in({levels_[j]}), feels_it);
    Expr held = levels_[j];
    if (is_relay) {
      const Exprs moment = slice(lanes, 0, size_ + 1);
      held =
          tangents(substituted({held}, moment, shared), moment, joined(slice(rates, 0, size_), {1}))
              .front();
      if (std::ranges::none_of(lanes_in({held}), feels_it)) continue;
    }
    sticky_.push_back(j);
    is_relay_.push_back(is_relay);
    held_.push_back(held);
    const auto on_side = [&](double side) {
      Exprs own = lanes;
      own[size_ + 1 + j] = side;
      return substituted(rates_, own, shared);
    };
    const Exprs above = on_side(1);
    const Exprs below = on_side(-1);
    for (std::size_t i = 0; i <= size_; ++i)
      leaps_.push_back(lanes_in({rates_[i]}).contains(size_ + 1 + j) ? above[i] - below[i] : 0);
  }
}

Exprs Jumps::timed_levels() const {
  Exprs timed = levels_;
  std::erase_if(timed, [&](const Expr& level) { return *lanes_in({level}).begin() < size_; });
  return timed;
}

Jumps::Motion Jumps::motion(const Exprs& constants, const Exprs& moment, const Mode& mode) const {
  const Exprs found = substituted(joined(rates_, leaps_), joined(moment, mode.sides), constants);
  // Copies, so that one variable can change while another that was made from it does not.
  Exprs own;
  for (const Expr& x : moment) own.push_back(Expr::make(Op::add, {x, 0}));
  Motion now{slice(found, 0, size_ + 1),
             substituted(levels_, own, constants),
             {},
             substituted(held_, own, constants)};
  const auto rises_along = [&](const Exprs& of, Exprs slopes, double clock) {
    slopes.back() = clock;
    return tangents(of, own, slopes);
  };
  const auto leap = [&](std::size_t k) { return slice(found, (k + 1) * (size_ + 1), size_ + 1); };

  const Exprs unblended = rises_along(now.held, now.rates, 1);
  std::vector<Exprs> rows(sticky_.size());
  Exprs wanted;
  Exprs slides;
  for (std::size_t k = 0; k < sticky_.size(); ++k) {
    const Exprs column = rises_along(now.held, leap(k), 0);
    for (std::size_t i = 0; i < sticky_.size(); ++i) rows[i].push_back(column[i]);
    now.grips.push_back(-column[k]);
    wanted.push_back(mode.pulls[k] + mode.ramps[k] * (moment.back() - mode.since) - unblended[k]);
    slides.push_back(mode.slides[sticky_[k]]);
  }
  now.shares = shares_within_limits(rows, wanted, slides);
  for (std::size_t k = 0; k < sticky_.size(); ++k) {
    const Exprs by = leap(k);
    for (std::size_t i = 0; i <= size_; ++i)
      now.rates[i] = now.rates[i] + if_positive(now.shares[k], now.shares[k] * by[i], 0);
  }
  now.rises = rises_along(now.levels, now.rates, 1);
  return now;
}

/// Builds the graph of one step.
class Jumps::Crossing {
 public:
  Crossing(const Jumps& jumps, const Stepper& stepper)
      : jumps_(jumps), stepper_(stepper), count_(jumps.levels_.size()), hits_(count_) {}

  Step step(const Exprs& start) {
    const Expr& h = stepper_.h;
    const Expr& time = stepper_.time;
    const Mode old = mode_at(start, time);
    const Motion first = at(start, time, old);
    const Motion tried = at(part(start, time, h, old).state, time + h, old);
    const Expr lead = h * share_to_crossing(old, first, tried);
    Step before = part(start, time, lead, old);

    // One round of Newton's method ends that part on the level.
    const Motion near = at(before.state, time + lead, old);
    const Expr miss = of_hit(near.levels);
    const Expr rise = of_hit(near.rises);
    const Expr shift = if_positive(h * abs(rise) / 8 - abs(miss), -miss / rise, 0);
    for (std::size_t i = 0; i < start.size(); ++i)
      before.state[i] = before.state[i] + shift * near.rates[i];
    const Expr middle = time + (lead + shift);

    Mode next = old;
    for (std::size_t j = 0; j < count_; ++j)
      next.sides[j] = if_positive(hits_[j], sign(tried.levels[j]), old.sides[j]);
    Exprs touches;
    for (std::size_t k = 0; const std::size_t j : jumps_.sticky_)
      touches.push_back(jumps_.is_relay_[k++] ? 0 : hits_[j]);
    next = settled(before.state, middle, next, touches);
    const Expr rest = h - (lead + shift);
    Step after = part(before.state, middle, rest, next);
    after.gained = before.gained + shift * near.rates.back() + after.gained;
    for (std::size_t i = 0; i < after.error.size(); ++i)
      after.error[i] = after.error[i] + before.error[i];
    if (stepper_.error == nullptr || after.error.empty()) return after;

    const Motion second = at(before.state, middle, next);
    const Motion last = at(after.state, time + h, next);
    Expr misplaced;
    const Expr looseness = miss / (h * abs(rise) + abs(miss) + tiny());
    for (std::size_t i = 0; i < start.size(); ++i)
      misplaced = misplaced + abs(second.rates[i] - near.rates[i]) / stepper_.units.of(i);
    Expr returns;
    Expr follows;
    for (std::size_t j = 0; j < count_; ++j) {
      const Expr strays = if_positive(next.slides[j], 0, -next.sides[j] * last.levels[j]);
      follows = if_positive(if_positive(hits_[j], 0, strays), 1, follows);
      returns = if_positive(
          max(strays, max(grazes(j, old, first, near, lead), grazes(j, next, second, last, rest))),
          1, returns);
    }
    *stepper_.error =
        *stepper_.error + follows * stepper_.refusal() +
        if_positive(h - stepper_.units.chatter,
                    returns * stepper_.refusal() + looseness * looseness * h * misplaced, 0);
    return after;
  }

 private:
  [[nodiscard]] Motion at(const Exprs& state, const Expr& time, const Mode& mode) const {
    return jumps_.motion(stepper_.constants, joined(state, {time}), mode);
  }

  [[nodiscard]] Step part(const Exprs& state, const Expr& time, const Expr& h,
                          const Mode& mode) const {
    Stepper own = stepper_;
    own.time = time;
    own.h = h;
    own.small_turns = false;
    own.held_rates = [&](const Exprs& there, const Expr& then) {
      const Exprs rates = at(there, then, mode).rates;
      return Rates{slice(rates, 0, there.size()), rates.back()};
    };
    return own.integrator.step(own, state);
  }

  [[nodiscard]] Mode mode_at(const Exprs& state, const Expr& time) const {
    Mode mode{substituted(jumps_.levels_, joined(state, {time}), stepper_.constants), Exprs(count_),
              Exprs(count_), Exprs(count_), time};
    for (Expr& side : mode.sides) side = sign(side);
    const Motion now = at(state, time, mode);
    const double chatter = stepper_.units.chatter;
    Exprs touches;
    for (std::size_t k = 0; k < jumps_.sticky_.size(); ++k) {
      const Expr& level = now.levels[jumps_.sticky_[k]];
      const Expr& grip = now.grips[k];
      if (!jumps_.is_relay_[k]) {
        const Expr time_to_land = max(stepper_.h, chatter / 1000 + tiny());
        touches.push_back(if_positive(abs(level) - on_level * time_to_land * grip, 0, 1));
        mode.pulls[k] = if_positive(touches[k], -level / time_to_land, 0);
        continue;
      }
      // It comes to rest along a cubic, slowly enough to need little of the force.
      const Expr& rise = now.held[k];
      const Expr time_to_land = max(stepper_.h, 16 * chatter + tiny());
      const Expr mean = level / time_to_land;
      touches.push_back(if_positive(
          whole_power(grip * (chatter / 2), 2) - rise * rise - grip * abs(level), 1, 0));
      mode.pulls[k] = if_positive(touches[k], -(6 * mean + 4 * rise) / time_to_land, 0);
      mode.ramps[k] =
          if_positive(touches[k], (12 * mean + 6 * rise) / (time_to_land * time_to_land), 0);
    }
    return settled(state, time, mode, touches);
  }

  /// Of the sticky jumps that are on their levels, each slides, or else leaves on the side that it
  /// must.
  [[nodiscard]] Mode settled(const Exprs& state, const Expr& time, Mode mode,
                             const Exprs& touches) const {
    const Motion now = at(state, time, mode);
    Mode tried = mode;
    for (std::size_t k = 0; const std::size_t j : jumps_.sticky_) {
      tried.slides[j] = if_positive(now.grips[k], max(touches[k], mode.slides[j]), 0);
      tried.sides[j] = if_positive(tried.slides[j], -1, mode.sides[j]);
      ++k;
    }
    const Exprs shares = at(state, time, tried).shares;
    for (std::size_t k = 0; const std::size_t j : jumps_.sticky_) {
      const Expr leaving = jumps_.is_relay_[k]
                               ? if_positive(tried.slides[j], sign(now.levels[j]), mode.sides[j])
                               : if_positive(1 - shares[k], tried.sides[j], 1);
      mode.slides[j] = if_positive(min(shares[k], 1 - shares[k]), 1, 0);
      mode.sides[j] = if_positive(mode.slides[j], -1, leaving);
      ++k;
    }
    return mode;
  }

  /// Marks the jumps that come first, going by straight lines, and places them by a cubic. It is 1
  /// if there are none. It has no tangent, since Newton's method supplies that.
  Expr share_to_crossing(const Mode& mode, const Motion& first, const Motion& last) {
    Exprs shares;
    Expr soonest = 1.5;
    for (std::size_t j = 0; j < count_; ++j) {
      const Expr crosses = if_positive(mode.sides[j] * last.levels[j], 0, abs(last.levels[j]));
      const Expr share = abs(first.levels[j]) / (abs(first.levels[j]) + abs(last.levels[j]));
      shares.push_back(if_positive(if_positive(mode.slides[j], 0, crosses), share, 2));
      soonest = min(shares[j], soonest);
    }
    for (std::size_t j = 0; j < count_; ++j)
      hits_[j] = if_positive(shares[j] - soonest - 1e-9, 0, 1);

    const Expr way = sign(of_hit(last.levels));
    const Moving<Expr> from{way * of_hit(first.levels), way * of_hit(first.rises)};
    const Moving<Expr> to{way * of_hit(last.levels), way * of_hit(last.rises)};
    Bracket<Expr> bracket{-abs(from.value), to.value};
    Expr share;
    for (int round = 0; round < 12; ++round) {
      // Halving first passes over a start that is itself on the level.
      share = round < 4 ? (bracket.low + bracket.high) / 2 : generic::clamp(bracket.guess(), 0, 1);
      bracket.narrow(share, cubic_between(from, to, stepper_.h, share));
    }
    share = if_positive(abs(of_hit(mode.sides)), round(share * 0x1p40) * 0x1p-40, 0);
    return if_positive(1.25 - soonest, share, 1);
  }

  [[nodiscard]] Expr of_hit(const Exprs& each) const {
    Expr chosen;
    for (std::size_t j = 0; j < count_; ++j) chosen = if_positive(hits_[j], each[j], chosen);
    return chosen;
  }

  /// Positive if a level may have been crossed and crossed back.
  [[nodiscard]] static Expr grazes(std::size_t j, const Mode& mode, const Motion& first,
                                   const Motion& last, const Expr& h) {
    const Expr way = if_positive(mode.slides[j], 0, -mode.sides[j]);
    return if_positive(first.along(j, way).rate,
                       hidden_rise(first.along(j, way), last.along(j, way), h), 0);
  }

  const Jumps& jumps_;
  const Stepper& stepper_;
  std::size_t count_;
  Exprs hits_;  ///< 1 for each jump that the step's two parts meet at, or else 0.
};

Step Jumps::step(const Stepper& stepper, const Exprs& start) const {
  return Crossing(*this, stepper).step(start);
}

}  // namespace swingmap
