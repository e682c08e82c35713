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

adaptive::Attempt Map::attempt(Stepper stepper, const Exprs& numbers) const {
  Expr error;
  stepper.error = &error;
  const EventStep taken =
      has_event() ? event(stepper, numbers) : EventStep{step(stepper, numbers), -1};
  return {taken.states, error, taken.overshoot, taken.doubt};
}

Expr hidden_peak(const Moving& before, const Moving& after, const Expr& h, const Expr& limit) {
  // Parabolas from the two ends disagree by about as much as either is wrong.
  const Expr share = before.rate / (before.rate - after.rate);
  const Expr forward = abs(before.value + 0.5 * h * (before.rate * share));
  const Expr backward = abs(after.value - 0.5 * h * (after.rate * (1 - share)));
  const Expr peak = max(forward, backward) + abs(forward - backward);
  const Expr hides = min(peak - limit, limit - abs(after.value));
  return if_positive(-(before.rate * after.rate),
                     if_positive(hides, peak - max(abs(before.value), abs(after.value)), -1), -1);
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
