#include "core/physics/maps/map.hpp"

namespace swingmap {
namespace {

/// Record: the state, then each arm's net turns.
Exprs stepped_with_turns(const Stepper& stepper, const Exprs& record) {
  const Exprs state = stepper.step(slice(record, 0, stepper.model.state_size)).state;
  Exprs next = stepper.with_angles_wrapped(state);
  for (const std::size_t i : stepper.model.angles) {
    next.push_back(record[next.size()] + round((state[i] - next[i]) * (1 / two_pi)));
  }
  return next;
}

}  // namespace

constinit const Map maps::winding{
    .name = "winding",
    .title = "Winding",
    .help =
        "How many times each arm has gone over the top, anticlockwise less clockwise. With "
        "damping, it shows where pendulums end up",
    .quantity = "net turns",
    .record = {Part::state, Part::turns},
    .step = stepped_with_turns,
    .needs = Map::Needs::angles,
    .shows = Map::Shows::turns,
    .palette = "aurora",
    .range =
        [](const SceneScales& /*scales*/) {
          return Map::Range{-4, 4};
        },
};

}  // namespace swingmap
