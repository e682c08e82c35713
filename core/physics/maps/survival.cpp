#include "core/physics/maps/map.hpp"

namespace swingmap {
namespace {

/// The square of the part of a tangent that lies across the flow. The part along it only says that
/// a neighbour runs early or late.
Expr square_across(const Stepper& stepper, const Exprs& state, const Exprs& tangent, double share) {
  const Exprs flow = stepper.flow(state, share);
  Expr along;
  Expr speed_squared = tiny();
  Exprs heading;
  for (std::size_t i = 0; i < stepper.model.shown_size; ++i) {
    heading.push_back(flow[i] * (stepper.units.time / stepper.units.of(i)));
    along = along + heading[i] * tangent[i];
    speed_squared = speed_squared + heading[i] * heading[i];
  }
  along = along / speed_squared;
  Expr square;
  for (std::size_t i = 0; i < heading.size(); ++i)
    square = square + whole_power(tangent[i] - along * heading[i], 2);
  return square;
}

/// Record: the state, its tangent, and the integral that survival_limit() bounds.
EventStep survival_step(const Stepper& stepper, const Exprs& record) {
  const std::size_t n = stepper.model.state_size;
  const Exprs state = slice(record, 0, n);
  const Exprs tangent = slice(record, n, n);
  // The tangent needs a few digits, where the state needs many.
  EventStep step{step_with_tangent(stepper, state, tangent, 1e-3)};

  const Expr after = square_across(stepper, slice(step.states, 0, n), slice(step.states, n, n), 1);
  const Expr before = square_across(stepper, state, tangent, 0);
  // Simpson's rule, with the middle that steady growth would give.
  const Expr sum =
      record.back() + stepper.h * (1.0 / 6) * (before + 4 * sqrt(before) * sqrt(after) + after);
  // A damped tangent is kept from underflowing, so that it can grow again.
  Expr square;
  for (std::size_t i = n; i < 2 * n; ++i) square = square + step.states[i] * step.states[i];
  for (std::size_t i = n; i < 2 * n; ++i)
    step.states[i] = if_positive(square - 1e-12, 1, 2) * step.states[i];
  step.states.push_back(sum);
  step.overshoot = sum / survival_limit(stepper.model, stepper.units, stepper.time + stepper.h) - 1;
  step.marks = {-1, step.overshoot, step.overshoot};
  return step;
}

template <class T, class At>
T calm_reading(const At& at) {
  return calm_value<T>(at.model, at.units, at.record[2 * at.model.state_size], at.time);
}

}  // namespace

constinit const Map maps::survival{
    .name = "survival",
    .title = "Time until chaos",
    .help = "How long each pendulum stays regular. It shows the islands' shores, bud upon bud",
    .quantity = "chaotic after",
    .unit = "s",
    .key_title = "chaos after (s)",
    .never = "regular",
    .record = {Part::state, Part::tangent, Part::sum, Part::clock},
    .event = survival_step,
    .deepens = true,
    .palette = "ember",
    .range =
        [](const SceneScales& scales) {
          return Map::Range{std::min(20 * scales.tick, scales.end / 2), scales.end, true};
        },
    .when_drawn = &shore,
};

constinit const Map maps::shore{
    .name = "shore",
    .quantity = "chaotic after",
    .unit = "s",
    .never = "regular",
    .record = {Part::state, Part::tangent, Part::sum, Part::clock},
    .event = survival_step,
    .measure = calm_reading<double, Reading>,
    .measure_graph = calm_reading<Expr, GraphReading>,
    .deepens = true,
};

}  // namespace swingmap
