#include "core/physics/maps/map.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap {

// An event map's clock counts steps up from 1; in the step that holds the event it turns negative
// and the states stay as they were, so that the host can find the moment inside that step.
Exprs Map::stepped(const Stepper& stepper, const Exprs& numbers) const {
  if (!has_event()) return step(stepper, numbers);
  const Expr& clock = numbers.back();
  EventStep taken = event(stepper, slice(numbers, 0, numbers.size() - 1));
  const Expr stop = if_positive(clock, taken.overshoot, 1);
  for (std::size_t i = 0; i < taken.states.size(); ++i) {
    taken.states[i] = if_positive(stop, numbers[i], taken.states[i]);
  }
  return joined(taken.states, {if_positive(stop, -abs(clock), clock + 1)});
}

adaptive::Attempt Map::attempt(Stepper stepper, const Exprs& numbers) const {
  Expr error;
  stepper.error = &error;
  const EventStep taken =
      has_event() ? event(stepper, numbers) : EventStep{step(stepper, numbers), -1};
  return {taken.states, error, taken.overshoot, taken.doubt};
}

std::string Map::obstacle(const Model& model) const {
  const auto lacking = [&](std::string_view what, std::string_view remedy) {
    return fmt::format("the {} model has no {}, so it has no {} map. {}.", model.name, what, name,
                       remedy);
  };
  if (needs == Needs::angles && model.angles.empty())
    return lacking("angles", "Choose another map, such as escape");
  if (needs == Needs::energy && !model.has.energy)
    return lacking("energy", "Give it one, or choose another map");
  if (needs == Needs::energy && !model.energy_repeats)
    return lacking("energy that is the same after a whole turn",
                   "Take its variables out of the angles");
  if (needs == Needs::escape && model.has.escape == nullptr)
    return lacking("escape condition", "A typed system takes one such as escape = \"x > 2\"");
  if (needs == Needs::exits && model.has.exit == nullptr)
    return lacking("named exits", "A typed system's escape takes lines such as left: x < -2");
  if (needs == Needs::formula && model.has.formula == nullptr)
    return lacking("formula to show", "A typed system takes one such as formula = \"x*y\"");
  return "";
}

void Map::check(const Model& model) const {
  if (const std::string why = obstacle(model); !why.empty()) throw InputError("{}", why);
}

Exprs step_state(const Stepper& stepper, const Exprs& state) {
  return stepper.with_angles_wrapped(stepper.step(state).state);
}

std::vector<std::string_view> map_names() {
  std::vector<std::string_view> names(maps::all.size());
  std::ranges::transform(maps::all, names.begin(), &Map::name);
  return names;
}

std::vector<std::string_view> map_names(const Model& model) {
  std::vector<std::string_view> names = map_names();
  std::erase_if(names, [&](std::string_view name) {
    return !find_map(name)->obstacle(model).empty() || find_map(name)->has_labels();
  });
  return names;
}

const Map* find_map(std::string_view name) {
  return maps::all.at(find_name("map", name, map_names()));
}

}  // namespace swingmap
