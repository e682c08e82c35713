#include "core/physics/integrators/resets.hpp"

#include "core/graph/rewriting.hpp"
#include "core/physics/integrators/events.hpp"

namespace swingmap {
namespace {

/// In the variables' units. A motion that is no further inside a wall is on it, even in floats.
constexpr double wall_skin = 1e-6;

Exprs levels_of(const Exprs& graph, std::size_t state_size) {
  const std::size_t count = graph.size() / (state_size + 2);
  return slice(graph, graph.size() - count, count);
}

Exprs either(const Expr& test, Exprs then, const Exprs& otherwise) {
  for (std::size_t i = 0; i < then.size(); ++i) {
    if (then[i].identity() != otherwise[i].identity())
      then[i] = if_positive(test, then[i], otherwise[i]);
  }
  return then;
}

}  // namespace

Resets::Resets(Exprs graph, std::size_t state_size)
    : graph_(std::move(graph)),
      size_(state_size),
      levels_(levels_of(graph_, size_)),
      pulses_(levels_, size_, true) {}

/// Builds the graph of one step.
class Resets::Encounter {
 public:
  Encounter(const Resets& resets, const Stepper& stepper)
      : resets_(resets), stepper_(stepper), count_(resets.levels_.size()), heeds_(count_) {}

  Step step(const Exprs& start) {
    const Expr& h = stepper_.h;
    const Expr end_time = stepper_.next_time.value_or(stepper_.time + h);
    const Exprs ahead = part(start, stepper_.time, h).state;
    const Place unguarded = at(ahead, end_time, true);
    Exprs turns_back;
    for (std::size_t j = 0; j < count_; ++j) turns_back.push_back(is_wall(j, unguarded));
    for (std::size_t j = 0; j < count_; ++j) {
      heeds_[j] = needs_guard(j, start, stepper_.time);
      walls_.push_back(if_positive(heeds_[j], 0, turns_back[j]));
    }
    const Place first = at(start, stepper_.time, true);
    const Place tried = at(ahead, end_time, true);
    for (std::size_t j = 0; j < count_; ++j)
      armed_.push_back(if_positive(first.levels[j].value - walls_[j] * skin(j, first), 0, 1));
    const Expr lead = h * share_to_event(first, tried);
    const Step before = part(start, stepper_.time, lead);

    // One round of Newton's method ends that part on the level.
    const Place near = at(before.state, stepper_.time + lead);
    Moving<Expr> miss{0, 1};
    for (std::size_t j = count_; j-- > 0;)
      miss = {if_positive(hits_[j], near.levels[j].value, miss.value),
              if_positive(hits_[j], near.levels[j].rate, miss.rate)};
    const Expr shift =
        if_positive(h * abs(miss.rate) / 8 - abs(miss.value), -miss.value / miss.rate, 0);
    const Expr middle = stepper_.time + (lead + shift);
    Exprs state = before.state;
    for (std::size_t i = 0; i < state.size(); ++i) state[i] = state[i] + shift * near.slopes[i];
    const Exprs reached = state;
    const Place on = at(reached, middle);
    for (std::size_t j = 0; j < count_; ++j) {
      // A wall does nothing to a motion that is leaving it.
      const Expr is_leaving = if_positive(near.levels[j].rate, 0, walls_[j]);
      state = either(hits_[j] - is_leaving, reset(j, state, middle), state);
    }
    for (std::size_t j = 0; j < count_; ++j) {
      heeds_[j] = heeds_[j] * needs_guard(j, state, middle);
      walls_[j] = if_positive(heeds_[j], 0, turns_back[j]);
    }
    const Place second = at(state, middle);
    Step after = part(state, middle, h - (lead + shift));
    const Place last = at(after.state, end_time, true);
    after.gained = before.gained + gain(reached, state, middle) + after.gained;
    for (std::size_t i = 0; i < after.error.size(); ++i)
      after.error[i] = abs(after.error[i]) + abs(before.error[i]);

    // What has come about since is dealt with at the step's end, unless the step can be refused.
    Expr is_refused = resets_.pulses_.hide(stepper_.constants, stepper_.ends(start, tried.state));
    for (std::size_t j = 0; j < count_; ++j) {
      const Expr is_wall_again = hits_[j] * walls_[j];
      const Expr& level = second.levels[j].value;
      // A reset may have made its own condition false by more than rounding.
      const Expr moved_off = if_positive(-level - 2 * abs(on.levels[j].value), 1, 0);
      const Expr was_false = max(if_positive(level, 0, 1), armed_[j] * walls_[j]);
      const Expr is_late =
          if_positive(last.levels[j].value,
                      if_positive(hits_[j], max(walls_[j], moved_off), any_hit_ * was_false), 0);
      after.state =
          either(is_late, late_reset(j, after.state, end_time, is_wall_again), after.state);
      const double chatter = stepper_.units.chatter;
      const Expr rests = if_positive(h - chatter, 0, is_wall_again);
      const Expr is_endless =
          if_positive(h - chatter / 1000, 0, is_late * (hits_[j] - is_wall_again));
      after.state[0] = if_positive(is_endless, sqrt(-is_endless), after.state[0]);
      is_refused = max(is_refused, max(is_late * (1 - rests) - is_endless,
                                       grazes(first.levels[j], tried.levels[j], hits_[j])));
    }
    after.gained = after.gained + gain(last.state, after.state, end_time);
    if (stepper_.error == nullptr || after.error.empty()) return after;
    Expr effect;
    for (std::size_t i = 0; i < state.size(); ++i) {
      effect = effect + (abs(second.slopes[i] - near.slopes[i]) +
                         abs(state[i] - reached[i]) / stepper_.units.time) /
                            stepper_.units.of(i);
    }
    const Expr looseness = miss.value / (h * abs(miss.rate) + abs(miss.value) + tiny());
    *stepper_.error = *stepper_.error + if_positive(is_refused, stepper_.refusal(), 0) +
                      if_positive(any_hit_, (looseness * looseness) * h * effect, 0);
    return after;
  }

 private:
  struct Place {
    Exprs state;
    Expr time;
    Exprs slopes;
    std::vector<Moving<Expr>> levels;
  };

  /// Copies, so that one can change while another that was made from it does not.
  static Exprs copies_of(const Exprs& numbers) {
    Exprs own;
    for (const Expr& x : numbers) own.push_back(Expr::make(Op::add, {x, 0}));
    return own;
  }

  [[nodiscard]] const Expr& with_guard(std::size_t j) const {
    return resets_.graph_[j * (resets_.size_ + 1)];
  }

  [[nodiscard]] Expr needs_guard(std::size_t j, const Exprs& state, const Expr& time) const {
    if (with_guard(j).identity() == resets_.levels_[j].identity()) return 0;
    const Exprs level =
        substituted({resets_.levels_[j]}, joined(state, {time}), stepper_.constants);
    return if_positive(level[0] - skin(j, {state, time, {}, {}}), 1, 0);
  }

  [[nodiscard]] Exprs levels_at(const Exprs& moment) const {
    Exprs levels = substituted(resets_.levels_, moment, stepper_.constants);
    for (std::size_t j = 0; j < count_; ++j) {
      if (heeds_[j].is(0)) continue;
      const Exprs guarded = substituted({with_guard(j)}, moment, stepper_.constants);
      levels[j] = if_positive(heeds_[j], guarded[0], levels[j]);
    }
    return levels;
  }

  /// A kick often comes just as a step ends, where two steps might round the time differently. So
  /// at a step's ends, levels are those of a moment before.
  [[nodiscard]] Place at(const Exprs& state, const Expr& time, bool is_end = false) const {
    const Exprs moment = copies_of(joined(state, {is_end ? time * (1 - 1e-13) - tiny() : time}));
    Place place{
        state, time, stepper_.model.dynamics.rates({state, stepper_.constants, time}).slope, {}};
    const Exprs values = levels_at(moment);
    const Exprs rates = tangents(values, moment, joined(place.slopes, {1}));
    for (std::size_t j = 0; j < count_; ++j) place.levels.push_back({values[j], rates[j]});
    return place;
  }

  [[nodiscard]] Exprs reset(std::size_t j, const Exprs& state, const Expr& time) const {
    const std::size_t n = resets_.size_;
    return substituted(slice(resets_.graph_, j * (n + 1) + 1, n), joined(state, {time}),
                       stepper_.constants);
  }

  [[nodiscard]] Moving<Expr> level_after(std::size_t j, const Place& place) const {
    return at(reset(j, place.state, place.time), place.time).levels[j];
  }

  /// It is judged where the motion would have got to, since on the wall its speed may be rounding.
  [[nodiscard]] Expr is_wall(std::size_t j, const Place& inside) const {
    const std::set<std::size_t> felt = lanes_in({resets_.levels_[j]});
    if (felt.empty() || *felt.begin() == resets_.size_) return 0;
    const Moving<Expr>& before = inside.levels[j];
    const Moving<Expr> after = level_after(j, inside);
    const Expr moves = abs(after.value) - 2 * abs(before.value) - skin(j, inside);
    return if_positive(max(after.rate * before.rate, moves), 0, 1);
  }

  /// How the level changes with each variable, in its unit.
  [[nodiscard]] Exprs gradient(std::size_t j, const Place& place) const {
    const Exprs moment = copies_of(joined(place.state, {place.time}));
    const Exprs level = substituted({resets_.levels_[j]}, moment, stepper_.constants);
    Exprs parts(resets_.size_);
    for (const std::size_t i : lanes_in({resets_.levels_[j]})) {
      if (i < parts.size()) parts[i] = tangents(level, {moment[i]}, {stepper_.units.of(i)}).front();
    }
    return parts;
  }

  [[nodiscard]] Expr steepness(std::size_t j, const Place& place) const {
    Expr square = tiny();
    for (const Expr& part : gradient(j, place)) square = square + part * part;
    return square;
  }

  [[nodiscard]] Expr skin(std::size_t j, const Place& place) const {
    return wall_skin * sqrt(steepness(j, place));
  }

  /// A motion is put back on a wall that it has passed. If it `rests`, it gets just so much of the
  /// reset that it neither leaves the wall nor goes into it.
  [[nodiscard]] Exprs late_reset(std::size_t j, const Exprs& state, const Expr& time,
                                 const Expr& rests) const {
    if (walls_[j].is(0)) return reset(j, state, time);
    const Place inside = at(state, time);
    const Expr depth = walls_[j] * inside.levels[j].value / steepness(j, inside);
    Exprs out = gradient(j, inside);
    for (std::size_t i = 0; i < out.size(); ++i)
      out[i] = state[i] - depth * out[i] * stepper_.units.of(i);
    const Place on = at(out, time);
    const Expr& rate = on.levels[j].rate;
    const Expr share = if_positive(
        rate, if_positive(rests, rate / (rate - level_after(j, on).rate), 1), 1 - walls_[j]);
    const Exprs whole = reset(j, out, time);
    for (std::size_t i = 0; i < out.size(); ++i) {
      if (whole[i].identity() != out[i].identity()) out[i] = out[i] + share * (whole[i] - out[i]);
    }
    return out;
  }

  [[nodiscard]] Expr gain(const Exprs& from, const Exprs& to, const Expr& time) const {
    const Model& model = stepper_.model;
    if (!model.has.energy_graph) return 0;
    return model.energy(stepper_.constants, to.data(), time) -
           model.energy(stepper_.constants, from.data(), time);
  }

  [[nodiscard]] Step part(const Exprs& state, const Expr& time, const Expr& h) const {
    Stepper own = stepper_;
    own.time = time;
    own.h = h;
    own.small_turns = false;
    return own.between_events(state);
  }

  /// Halves the step again and again, along cubics through its ends, since a condition need not be
  /// smooth. It is 1 if nothing happens. It has no tangent, since Newton's method supplies that.
  Expr share_to_event(const Place& first, const Place& last) {
    Exprs coming;
    for (std::size_t j = 0; j < count_; ++j) {
      coming.push_back(if_positive(last.levels[j].value, armed_[j], 0));
      any_hit_ = max(any_hit_, coming[j]);
    }
    hits_ = coming;
    Expr high = 1;
    for (int round = 1; round <= 20; ++round) {
      const Expr share = high - std::ldexp(1.0, -round);
      Exprs moment;
      for (std::size_t i = 0; i < resets_.size_; ++i) {
        moment.push_back(cubic_between<Expr>({first.state[i], first.slopes[i]},
                                             {last.state[i], last.slopes[i]}, stepper_.h, share));
      }
      moment.push_back(first.time + share * stepper_.h);
      Exprs holding = levels_at(moment);
      Expr any;
      for (std::size_t j = 0; j < count_; ++j)
        any = max(any, holding[j] = if_positive(holding[j], coming[j], 0));
      high = if_positive(any, share, high);
      hits_ = either(any, holding, hits_);
    }
    return high;
  }

  /// 1 if a level may have been crossed and crossed back, either way.
  [[nodiscard]] Expr grazes(const Moving<Expr>& first, const Moving<Expr>& last,
                            const Expr& is_hit) const {
    const Expr way = if_positive(last.value, -1, 1);
    const Expr rise = hidden_rise<Expr>({way * first.value, way * first.rate},
                                        {way * last.value, way * last.rate}, stepper_.h);
    return if_positive(
        min(min(rise, way * first.rate),
            min(first.value * last.value, stepper_.h - stepper_.units.chatter / 1000)),
        1 - is_hit, 0);
  }

  const Resets& resets_;
  const Stepper& stepper_;
  std::size_t count_;
  // These are 1 or 0.
  Exprs heeds_;  ///< Its guard counts.
  Exprs walls_;
  Exprs armed_;  ///< Its condition was false at the start.
  Exprs hits_;   ///< The step's two parts meet at it.
  Expr any_hit_;
};

Step Resets::step(const Stepper& stepper, const Exprs& start) const {
  return Encounter(*this, stepper).step(start);
}

}  // namespace swingmap
