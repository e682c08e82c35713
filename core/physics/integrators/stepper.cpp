#include "core/physics/integrators/stepper.hpp"

#include <fmt/format.h>
#include <utility>
#include "core/physics/integrators/jumps.hpp"
#include "core/physics/integrators/pulses.hpp"
#include "core/physics/integrators/resets.hpp"
#include "core/physics/models/motion.hpp"

namespace swingmap {

Stepper Stepper::on_lanes(const Model& model, const Integrator& integrator, bool lossy,
                          std::size_t first, const Units& units) {
  const Exprs clock = inputs(Op::lane, first + model.constant_count, 2);
  return {model,    integrator, lossy, inputs(Op::lane, first, model.constant_count),
          clock[0], clock[1],   units};
}

Step Stepper::step(Exprs state) const {
  const Dynamics& dynamics = model.dynamics;
  for (const std::size_t i : model.angles) state[i] = within_turn(state[i]);
  const Exprs start = dynamics.enter ? dynamics.enter(state) : state;
  Step taken =
      model.has.resets != nullptr ? model.has.resets->step(*this, start) : between_events(start);
  if (error != nullptr && integrator.adapts() && model.has.pulses != nullptr)
    *error = *error + model.has.pulses->hide(constants, ends(start, taken.state)) * refusal();
  for (std::size_t i = 0; error != nullptr && i < taken.error.size(); ++i) {
    const bool is_angle = !dynamics.enter && model.variables[i].is_angle();
    *error = *error + abs(taken.error[i]) / (is_angle ? 1 : units.of(i) + abs(start[i]));
  }
  if (dynamics.leave) taken.state = dynamics.leave(taken.state, state);
  return taken;
}

Step Stepper::between_events(const Exprs& start) const {
  return model.has.jumps != nullptr ? model.has.jumps->step(*this, start)
                                    : integrator.step(*this, start);
}

Stepper Stepper::half(int which) const {
  return {model, integrator, lossy,      constants, 0.5 * h, time + 0.5 * which * h,
          units, error,      small_turns};
}

Exprs Stepper::with_angles_wrapped(Exprs state) const {
  for (const std::size_t i : model.angles) state[i] = wrapped(state[i]);
  return state;
}

void Stepper::label(std::string_view pattern, const Exprs& numbers, std::string comment) const {
  for (std::size_t i = 0; labels != nullptr && i < numbers.size(); ++i)
    labels->push_back({fmt::format(fmt::runtime(pattern), model.variables[i].name), numbers[i],
                       std::exchange(comment, {})});
}

Rates Stepper::stage(const Exprs& state, double share) const {
  return model.is_large() ? called_rates(state, share) : rates(state, share);
}

Rates Stepper::rates(const Exprs& state, double share) const {
  if (held_rates) return held_rates(state, time + share * h);
  return model.dynamics.rates({state, constants, time + share * h, lossy});
}

Exprs Stepper::flow(Exprs state, double share) const {
  for (const std::size_t i : model.angles) state[i] = within_turn(state[i]);
  return flow_of(model, {state, constants, time + share * h, lossy});
}

Rates Stepper::called_rates(const Exprs& state, double share) const {
  const Exprs found = as_subroutine(state, [&](const Exprs& arguments) {
    const Rates own = rates(arguments, share);
    return joined(own.slope, {own.power});
  });
  return {slice(found, 0, state.size()), found.back()};
}

std::vector<std::optional<std::size_t>> speeds_of(const Exprs& state, const Rates& rates) {
  std::vector<std::optional<std::size_t>> speeds(state.size());
  for (std::size_t i = 0; i < state.size(); ++i) {
    for (std::size_t j = 0; j < state.size(); ++j) {
      if (rates.slope[i].identity() == state[j].identity()) speeds[i] = j;
    }
  }
  return speeds;
}

}  // namespace swingmap
