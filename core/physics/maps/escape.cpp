#include "core/physics/integrators/pulses.hpp"
#include "core/physics/maps/map.hpp"

namespace swingmap {
namespace {

/// How far the condition is from holding, and how fast that changes.
Moving<Expr> escape_margin(const Stepper& stepper, const Exprs& state, double share) {
  const Exprs margin = (*stepper.model.has.escape)(stepper.constants, state.data(),
                                                   stepper.time + share * stepper.h);
  return {margin[0], margin[1]};
}

EventStep escape_step(const Stepper& stepper, const Exprs& start) {
  const Exprs end = stepper.step(start).state;
  const Moving<Expr> before = escape_margin(stepper, start, 0);
  const Moving<Expr> after = escape_margin(stepper, end, 1);

  // Bounds are loose along a curved edge, so they count only if the rates could take it so far.
  const Pulses& pulses = *stepper.model.has.escape_pulses;
  const Exprs ends = stepper.ends(start, end);
  const Expr nearest = max(before.value, after.value);
  const Expr reach = nearest + 2 * stepper.h * max(abs(before.rate), abs(after.rate));
  const Expr hides = max(min(pulses.highest(stepper.constants, ends), reach),
                         hidden_rise(before, after, stepper.h));
  const Expr doubt = max(if_positive(nearest, 0, hides), pulses.hide(stepper.constants, ends));
  return {.states = stepper.with_angles_wrapped(end),
          .overshoot = if_positive(before.value, before.value, after.value),
          .marks = {before.value, after.value, after.value},
          .peak_share = if_positive(before.value, 0, 1),
          .doubt = if_positive(doubt, stepper.refusal(), -1),
          .outcome = stepper.model.has.exit != nullptr
                         ? (*stepper.model.has.exit)(stepper.constants, end.data(),
                                                     stepper.time + stepper.h)[0]
                         : 0};
}

Map::Range escape_range(const SceneScales& scales) { return {scales.tick / 2, scales.end, true}; }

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
    .may_come_at_once = true,
    .may_be_brief = true,
    .needs = Map::Needs::escape,
    .symmetric = false,
    .has_outcomes = true,
    .palette = "ember",
    .range = escape_range,
};

constinit const Map maps::exit{
    .name = "exit",
    .title = "Which exit",
    .help = "Which of a typed system's named exits is taken. The later, the darker",
    .quantity = "escapes at",
    .unit = "s",
    .key_title = "exit taken",
    .never = "stays",
    .record = {Part::state, Part::clock},
    .event = escape_step,
    .may_come_at_once = true,
    .may_be_brief = true,
    .needs = Map::Needs::exits,
    .shows = Map::Shows::number_and_label,
    .symmetric = false,
    .has_outcomes = true,
    .palette = "basins",
    .range = escape_range,
};

}  // namespace swingmap
