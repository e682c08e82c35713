#include "core/physics/maps/map.hpp"
#include "core/physics/systems/system.hpp"

namespace swingmap {
namespace {

/// How far the condition is from holding, and how fast that changes.
Moving escape_margin(const Stepper& stepper, const Exprs& state, double share) {
  const Exprs margin = (*stepper.model.system->escape)(stepper.constants, state.data(),
                                                       stepper.time + share * stepper.h);
  return {margin[0], margin[1]};
}

EventStep escape_step(const Stepper& stepper, const Exprs& start) {
  const Exprs end = stepper.step(start).state;
  const Moving before = escape_margin(stepper, start, 0);
  const Moving after = escape_margin(stepper, end, 1);
  // hidden_peak() goes by sizes, so the margins are raised until they are positive.
  const Expr lift =
      abs(before.value) + abs(after.value) + stepper.h * (abs(before.rate) + abs(after.rate));
  return {.states = stepper.with_angles_wrapped(end),
          .overshoot = if_positive(before.value, before.value, after.value),
          .marks = {before.value, after.value, after.value},
          .peak_share = if_positive(before.value, 0, 1),
          .doubt = hidden_peak({before.value + lift, before.rate}, {after.value + lift, after.rate},
                               stepper.h, lift)};
}

}  // namespace

constinit const Map maps::escape{
    .name = "escape",
    .title = "Escape time",
    .help = "The time at which a typed system's escape condition first holds",
    .quantity = "escapes at",
    .unit = "s",
    .never = "stays",
    .record = {Part::state, Part::clock},
    .event = escape_step,
    .needs = Map::Needs::escape,
    .symmetric = false,
    .palette = "ember",
    .range =
        [](const SceneScales& scales) {
          return Map::Range{scales.tick / 2, scales.end, true};
        },
};

}  // namespace swingmap
