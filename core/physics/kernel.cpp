#include "core/physics/kernel.hpp"

#include "core/physics/coupled/site.hpp"

namespace swingmap {

std::array<double, KernelInputs::clock_size> clock_of(const Kernel& kernel, const Steps& steps) {
  if (!kernel.adapts()) return {steps.h, steps.dt, static_cast<double>(steps.taken)};
  const auto [limit, whole, fraction, dt, tolerance] = adaptive::goal_of(steps);
  return {limit, whole, fraction, dt, tolerance};
}

Exprs kernel_results(const Kernel& kernel, const KernelInputs& in) {
  const Exprs& clock = in.clock;
  if (kernel.coupled) {
    return staged_record(*kernel.model, in.record, in.constants, in.neighbours,
                         {clock[0], clock[1], clock[2], {clock[3], clock[4]}});
  }
  if (kernel.adapts()) {
    const auto attempt = [&](const Exprs& numbers, const Expr& h, const Expr& time) {
      return kernel.map->attempt(
          {*kernel.model, kernel.method, kernel.lossy, in.constants, h, time}, numbers);
    };
    return adaptive::attempted(in.record, {clock[0], clock[1], clock[2], clock[3], clock[4]},
                               attempt);
  }
  const Expr time = (clock[2] + Expr::make(Op::step)) * clock[1];
  return kernel.map->stepped(
      {*kernel.model, kernel.method, kernel.lossy, in.constants, clock[0], time}, in.record);
}

std::vector<Kernel> variants_of(const Kernel& kernel) {
  if (kernel.model->system != nullptr) return {kernel};
  Kernel variant = kernel;
  if (kernel.method == Method::rk4_small_turns) variant.method = Method::rk4;
  variant.lossy = true;
  std::vector<Kernel> variants{variant};
  variant.lossy = false;
  variants.push_back(variant);
  if (variant.may_turn_small()) variants.emplace_back(variant).method = Method::rk4_small_turns;
  return variants;
}

}  // namespace swingmap
