#include "core/physics/integrators/stepper.hpp"

namespace swingmap {

Step rk4_step(const Stepper& stepper, const Exprs& start, const std::vector<std::size_t>& turning) {
  const Expr& h = stepper.h;
  const auto rates_at = [&](const Exprs& state, double share) {
    return stepper.model.is_large() ? stepper.called_rates(state, share)
                                    : stepper.rates(state, share);
  };
  const auto rates_after = [&](double share, const Rates& guide) {
    const Expr stride = share * h;
    Exprs state;
    for (std::size_t i = 0; i < start.size(); ++i)
      state.push_back(start[i] + stride * guide.slope[i]);
    for (const std::size_t i : turning) {
      state[i] = turned(start[i], stride, guide.slope[i], share * small_turn);
    }
    return rates_at(state, share);
  };
  const Rates k1 = rates_at(start, 0);
  const Rates k2 = rates_after(0.5, k1);
  const Rates k3 = rates_after(0.5, k2);
  const Rates k4 = rates_after(1, k3);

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
  return step;
}

}  // namespace swingmap
