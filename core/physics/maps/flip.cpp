#include "core/physics/maps/map.hpp"

namespace swingmap {
namespace {

/// An arm passes over the top. Until then angles stay within ±π and need no wrapping.
EventStep flip_step(const Stepper& stepper, const Exprs& before) {
  EventStep step{stepper.step(before).state};
  const Exprs& after = step.states;
  const auto speeds = speeds_of(before, stepper.rates(before, 0));
  Expr highest;
  Expr highest_end;
  for (const std::size_t i : stepper.model.angle_places()) {
    // An arm can graze the top and fall back within one step, so look where it turns round too.
    const Expr omega = speeds[i] ? before[*speeds[i]] : 0;
    const Expr omega_after = speeds[i] ? after[*speeds[i]] : 0;
    const Expr turning_share =
        if_positive(-(omega * omega_after), omega / (omega - omega_after), 0);
    const Expr rise = 0.5 * stepper.h * (omega * turning_share);
    highest = max(max(abs(before[i] + rise), abs(after[i])), highest);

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
    .palette = "ember",
    .range =
        [](const SceneScales& scales) {
          return Map::Range{2 * scales.tick, scales.end, true};
        },
};

}  // namespace swingmap
