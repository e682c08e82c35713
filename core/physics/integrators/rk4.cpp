#include <fmt/format.h>
#include "core/physics/integrators/stepper.hpp"

namespace swingmap {

namespace {

Step rk4_step(const Stepper& stepper, const Exprs& start) {
  const Expr& h = stepper.h;
  const bool turns_small = stepper.small_turns && !stepper.model.dynamics.enter;
  if (stepper.labels != nullptr)
    stepper.labels->insert(stepper.labels->end(), {{"half_h", 0.5 * h}, {"sixth_h", h / 6}});
  int count = 0;
  const auto stage = [&](const Exprs& state, double share, const char* comment) {
    Rates rates = stepper.stage(state, share);
    Exprs sines;
    Exprs cosines;
    for (const Expr& angle : state) {
      sines.push_back(sin(angle));
      cosines.push_back(cos(angle));
    }
    const std::string number = std::to_string(++count);
    stepper.label("sin" + number + "_{}", sines,
                  fmt::format("Stage {}: the slopes k{} {}.", number, number, comment));
    stepper.label("cos" + number + "_{}", cosines);
    stepper.label("k" + number + "_{}", rates.slope);
    return rates;
  };
  const auto rates_after = [&](double share, const Rates& guide, const char* comment) {
    const Expr stride = share * h;
    Exprs state;
    for (std::size_t i = 0; i < start.size(); ++i)
      state.push_back(start[i] + stride * guide.slope[i]);
    for (const std::size_t i : stepper.model.angles) {
      if (turns_small) state[i] = turned(start[i], stride, guide.slope[i], share * small_turn);
    }
    return stage(state, share, comment);
  };
  const Rates k1 = stage(start, 0, "at the start of the step");
  const Rates k2 = rates_after(0.5, k1, "half a step on, along k1");
  const Rates k3 = rates_after(0.5, k2, "half a step on, along k2");
  const Rates k4 = rates_after(1, k3, "a whole step on, along k3");

  const Expr sixth = h / 6;
  const auto middle = [&](std::size_t i) { return k2.slope[i] + k3.slope[i]; };
  const auto early = [&](std::size_t i) { return k1.slope[i] + middle(i); };
  Step step{{}, sixth * (k1.power + 2 * (k2.power + k3.power) + k4.power)};
  for (const auto& speed : speeds_of(start, k1)) {
    const std::size_t i = step.state.size();
    // Moving a position by its speed's slopes is the same method in fewer operations.
    step.state.push_back(start[i] + (speed ? h * start[*speed] + h * sixth * early(*speed)
                                           : sixth * (early(i) + middle(i) + k4.slope[i])));
  }
  stepper.label("next_{}", step.state, "The step: h (k1 + 2 k2 + 2 k3 + k4) / 6.");
  return step;
}

}  // namespace

constinit const Integrator integrators::rk4{
    .name = "rk4",
    .title = "RK4",
    .help = "Fixed steps of fourth order",
    .citation = "Kutta, 1901",
    .order = 4,
    .step = rk4_step,
    .evaluations = 4,
    .cost = 1,
    .radians_a_step = 0.12,
    .has_small_turns = true,
};

}  // namespace swingmap
