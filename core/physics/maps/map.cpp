#include "core/physics/maps/map.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap {
namespace {

/// Record: the event's states, then a clock. The clock counts steps up from 1; in the step that
/// holds the event it turns negative and the states stay as they were, so that the host can find
/// the moment inside that step.
Exprs until_event(const Map& map, const Stepper& stepper, const Exprs& record) {
  const Expr& clock = record.back();
  EventStep step = map.event(stepper, slice(record, 0, record.size() - 1));
  const Expr stop = if_positive(clock, step.overshoot, 1);
  for (std::size_t i = 0; i < step.states.size(); ++i) {
    step.states[i] = if_positive(stop, record[i], step.states[i]);
  }
  return joined(step.states, {if_positive(stop, -abs(clock), clock + 1)});
}

}  // namespace

Exprs Map::stepped(const Stepper& stepper, const Exprs& numbers) const {
  return has_event() ? until_event(*this, stepper, numbers) : step(stepper, numbers);
}

void Map::check(const Model& model) const {
  if (needs == Needs::angles ? model.angles.empty()
                             : needs == Needs::energy && !model.extras.energy) {
    throw InputError("the {} model has no {}, so it has no {} map. Choose another map.", model.name,
                     needs == Needs::angles ? "angles" : "energy", name);
  }
}

Exprs step_state(const Stepper& stepper, const Exprs& state) {
  return stepper.with_angles_wrapped(stepper.step(state).state);
}

std::vector<std::string_view> map_names() {
  std::vector<std::string_view> names(maps::all.size());
  std::ranges::transform(maps::all, names.begin(), &Map::name);
  return names;
}

const Map* find_map(std::string_view name) {
  return maps::all.at(find_name("map", name, map_names()));
}

}  // namespace swingmap
