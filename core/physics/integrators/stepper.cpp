#include "core/physics/integrators/stepper.hpp"

namespace swingmap {

Stepper Stepper::on_lanes(const Model& model, Method method, bool lossy, std::size_t first) {
  const Exprs clock = inputs(Op::lane, first + model.constant_count, 2);
  return {model, method, lossy, inputs(Op::lane, first, model.constant_count), clock[0], clock[1]};
}

Step Stepper::step(Exprs state) const {
  const Dynamics& dynamics = model.dynamics;
  std::vector<std::size_t> turning = model.angles;
  for (const std::size_t i : turning) state[i] = within_turn(state[i]);
  if (dynamics.enter || method != Method::rk4_small_turns) turning.clear();
  const Exprs start = dynamics.enter ? dynamics.enter(state) : state;
  Step taken = is_rk4(method) ? rk4_step(*this, start, turning) : dop853_step(*this, start);
  for (std::size_t i = 0; error != nullptr && i < taken.error.size(); ++i) {
    const bool is_angle = !dynamics.enter && model.variables[i].is_angle();
    *error = *error + abs(taken.error[i]) / (is_angle ? 1 : 1 + abs(start[i]));
  }
  if (dynamics.leave) taken.state = dynamics.leave(taken.state, state);
  return taken;
}

Stepper Stepper::half(int which) const {
  return {model, method, lossy, constants, 0.5 * h, time + 0.5 * which * h, error};
}

Exprs Stepper::with_angles_wrapped(Exprs state) const {
  for (const std::size_t i : model.angles) state[i] = wrapped(state[i]);
  return state;
}

Rates Stepper::rates(const Exprs& state, double share) const {
  return model.dynamics.rates({state, constants, time + share * h, lossy});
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
