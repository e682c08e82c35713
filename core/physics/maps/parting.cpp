#include "core/physics/maps/map.hpp"

namespace swingmap {
namespace {

/// Two runs, compared at the ends of steps, come to differ by `gap` in some watched variable.
EventStep parting_step(const Stepper& stepper, const Exprs& before, const Exprs& one,
                       const Exprs& other, double gap) {
  const Model& model = stepper.model;
  EventStep step{joined(stepper.with_angles_wrapped(one), stepper.with_angles_wrapped(other))};
  Expr widest;
  for (const std::size_t i : model.watched) {
    const auto offset = [&](const Exprs& both) {
      const auto of = [&](std::size_t j) {
        return (both[j] - both[one.size() + j]) * (1 / stepper.units.of(i));
      };
      const auto& speed = model.speeds[i];
      return Moving<Expr>{model.variables[i].is_angle() ? wrapped(of(i)) : of(i),
                          speed ? of(*speed) : 0};
    };
    const Expr apart = abs(offset(step.states).value);
    widest = max(apart, widest);
    step.doubt =
        max(step.doubt, hidden_peak<Expr>(offset(before), offset(step.states), stepper.h, gap));
    step.marks.insert(step.marks.end(), {-1, apart - gap, apart - gap});
  }
  step.overshoot = widest - gap;
  return step;
}

EventStep divergence_step(const Stepper& stepper, const Exprs& states) {
  const std::size_t n = stepper.model.state_size;
  return parting_step(stepper, states, stepper.step(slice(states, 0, n)).state,
                      stepper.step(slice(states, n, n)).state, parting_gap);
}

/// The twin runs at half the step.
EventStep horizon_step(const Stepper& stepper, const Exprs& states) {
  const std::size_t n = stepper.model.state_size;
  const Exprs halfway = step_state(stepper.half(0), slice(states, n, n));
  return parting_step(stepper, states, stepper.step(slice(states, 0, n)).state,
                      stepper.half(1).step(halfway).state, trust_gap);
}

Map::Range parting_range(const SceneScales& scales) { return {2 * scales.tick, scales.end}; }

}  // namespace

constinit const Map maps::divergence{
    .name = "divergence",
    .title = "Divergence",
    .help = "The time until a slightly nudged twin differs by 1 rad",
    .quantity = "time to part",
    .unit = "s",
    .never = "together",
    .record = {Part::state, Part::nudged_twin, Part::clock},
    .event = divergence_step,
    .symmetric = false,  // The twin is nudged the same way on both sides of the mirror.
    .palette = "glacier",
    .range = parting_range,
};

constinit const Map maps::horizon{
    .name = "horizon",
    .title = "Time it stays true",
    .help =
        "How long the pixel can be trusted: the time until a run at half the step differs by 0.1 "
        "rad",
    .quantity = "trusted for",
    .unit = "s",
    .never = "trusted",
    .record = {Part::state, Part::twin, Part::clock},
    .event = horizon_step,
    .shows_errors = true,
    .palette = "aurora",
    .range = parting_range,
};

}  // namespace swingmap
