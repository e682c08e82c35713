#include "core/physics/maps/map.hpp"
#include "core/physics/models/motion.hpp"

namespace swingmap {
namespace {

/// An arm passes over the top. Until then angles stay within ±π and need no wrapping.
EventStep flip_step(const Stepper& stepper, const Exprs& before) {
  EventStep step{stepper.step(before).state};
  const Exprs& after = step.states;
  const auto speeds = speeds_of(before, stepper.rates(before, 0));
  Expr highest;
  Expr highest_end;
  for (const std::size_t i : stepper.model.angles) {
    // An arm can graze the top and fall back within one step, so look where it turns round too.
    const Expr omega = speeds[i] ? before[*speeds[i]] : 0;
    const Expr omega_after = speeds[i] ? after[*speeds[i]] : 0;
    const Expr turning_share =
        if_positive(-(omega * omega_after), omega / (omega - omega_after), 0);
    const Expr rise = 0.5 * stepper.h * (omega * turning_share);
    highest = max(max(abs(before[i] + rise), abs(after[i])), highest);

    step.doubt = max(step.doubt, hidden_peak<Expr>({before[i], omega}, {after[i], omega_after},
                                                   stepper.h, exact_pi()));

    const Expr past = wrapped(before[i] - exact_pi());
    step.marks.insert(step.marks.end(), {past, past + rise, past + (after[i] - before[i])});
    const Expr falling_back = min(turning_share, -(after[i] * omega_after));
    step.peak_share = if_positive(abs(after[i]) - highest_end,
                                  if_positive(falling_back, turning_share, 1), step.peak_share);
    highest_end = max(abs(after[i]), highest_end);
  }
  step.overshoot = highest - exact_pi();
  return step;
}

/// An arm that starts at the top has not flipped by leaving it, so it is put on the side it falls
/// to.
void leave_the_top(const Model& model, const Constants& constants, double h, double* state) {
  for (const std::size_t i : model.angles) {
    if (std::abs(state[i]) < pi) continue;
    const State slope = derivative(model, constants, state, 0);
    const auto& speed = model.speeds[i];
    double heading = speed ? state[*speed] : slope[i];
    if (heading == 0 && speed) {
      // An arm may feel no torque at first, so look a little way ahead too.
      State ahead = slope;
      for (std::size_t j = 0; j < ahead.size(); ++j) ahead[j] = state[j] + h * slope[j];
      heading = slope[*speed] + derivative(model, constants, ahead.data(), h)[*speed];
    }
    if (heading != 0) state[i] = std::copysign(state[i], -heading);
  }
}

bool ready_to_flip(const Model& model, const Constants& constants, double h, double* state) {
  bool is_trapped = false;
  if (model.has.bounds) {
    const Bounds bounds = model.bounds(constants, state);
    is_trapped = model.energy(constants, state) < bounds.flip_energy - 1e-9 * bounds.energy_scale;
  }
  leave_the_top(model, constants, h, state);
  return !is_trapped;
}

}  // namespace

constinit const Map maps::flip{
    .name = "flip",
    .title = "First flip",
    .help = "The time at which an arm first passes over the top",
    .quantity = "first flip",
    .unit = "s",
    .never = "no flip",
    .record = {Part::state, Part::clock},
    .event = flip_step,
    .ready = ready_to_flip,
    .needs = Map::Needs::angles,
    .has_outcomes = true,
    .has_classic_bands = true,
    .palette = "ember",
    .range =
        [](const SceneScales& scales) {
          return Map::Range{2 * scales.tick, scales.end, true};
        },
};

}  // namespace swingmap
