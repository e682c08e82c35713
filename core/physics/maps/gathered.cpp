// The mean, the least or the greatest of a typed system's formula, from the end of any transient.

#include "core/physics/maps/map.hpp"

namespace swingmap {
namespace {

using Gathering = ModelAbilities::Gathering;

/// Record: the state, what has been gathered, and the transient. Within a step the formula is taken
/// to follow the cubic through its ends.
Exprs gathering_step(const Stepper& stepper, const Exprs& record) {
  const Model& model = stepper.model;
  const Expr& h = stepper.h;
  const Exprs start = slice(record, 0, model.state_size);
  const Exprs end = stepper.step(start).state;
  const auto formula_at = [&](const Exprs& state, const Expr& time) {
    const Exprs both = (*model.has.formula)(stepper.constants, state.data(), time);
    return Moving<Expr>{both[0], both[1]};
  };
  const Moving<Expr> first = formula_at(start, stepper.time);
  const Moving<Expr> last = formula_at(end, stepper.time + h);
  const auto at = [&](const Expr& share) { return cubic_between(first, last, h, share); };
  const Expr from = generic::clamp((record.back() - stepper.time) / (h + tiny()), 0, 1);
  // An adaptive step must be short enough for that cubic, even where the motion allows a longer
  // one.
  if (stepper.error != nullptr && stepper.integrator.adapts()) {
    const Expr bend =
        h * (abs(last.rate - first.rate) +
             abs(last.rate + first.rate - 2 * (last.value - first.value) / (h + tiny())));
    const Expr size =
        abs(first.value) + abs(last.value) + h * (abs(first.rate) + abs(last.rate)) + tiny();
    *stepper.error = *stepper.error +
                     if_positive(h - stepper.units.chatter, whole_power(bend / size, 2) / 100, 0);
  }

  const Expr& sum = record[model.state_size];
  Expr gathered =
      sum + h * (1 - from) * (1.0 / 6) * (at(from) + 4 * at(0.5 * (1 + from)) + last.value);
  if (model.has.gathering != Gathering::mean) {
    const double way = model.has.gathering == Gathering::greatest ? 1 : -1;
    // Where its rate passes 0, by a straight line and then one round of Newton's method.
    Expr turn = if_positive(-(first.rate * last.rate), first.rate / (first.rate - last.rate), 1);
    const Expr ahead = at(turn + 0.01);
    const Expr behind = at(turn - 0.01);
    const Expr curve = ahead + behind - 2 * at(turn);
    turn = min(max(turn - if_positive(abs(curve), 0.005 * (ahead - behind) / curve, 0), from), 1);
    const Expr most = max(max(way * at(from), way * at(turn)), way * last.value);
    gathered = way * if_positive(stepper.time - record.back(), max(way * sum, most), most);
  }
  return joined(stepper.with_angles_wrapped(end), {gathered, record.back()});
}

/// Until there is anything to gather, it is the formula's present value.
template <class T, class At, class Numbers>
T gathered_value(const At& at, const Numbers& constants) {
  using generic::if_positive;
  const std::size_t n = at.model.state_size;
  const T counted = at.time - at.record[n + 1];
  return if_positive(
      counted, at.model.has.gathering == Gathering::mean ? at.record[n] / counted : at.record[n],
      (*at.model.has.formula)(constants, &at.record[0], at.time)[0]);
}

}  // namespace

constinit const Map maps::gathered{
    .name = "formula",
    .quantity = "formula",
    .record = {Part::state, Part::sum, Part::skip},
    .step = gathering_step,
    .needs = Map::Needs::formula,
    .measure = [](const Reading& at) { return gathered_value<double>(at, at.constants()); },
    .measure_graph = [](const GraphReading& at) { return gathered_value<Expr>(at, at.constants); },
    .symmetric = false,
};

}  // namespace swingmap
