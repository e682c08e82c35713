#include "core/physics/kernel.hpp"

#include <fmt/format.h>
#include "core/physics/coupled/site.hpp"

namespace swingmap {

std::array<double, KernelInputs::clock_size> clock_of(const Kernel& kernel, const Steps& steps) {
  if (!kernel.adapts()) return {steps.h, steps.dt, static_cast<double>(steps.taken)};
  const auto [limit, whole, fraction, dt, tolerance] = adaptive::goal_of(steps);
  return {limit, whole, fraction, dt, tolerance};
}

Stepper fixed_stepper(const Kernel& kernel, const KernelInputs& in) {
  const Exprs& clock = in.clock;
  const Expr taken = clock[2] + Expr::make(Op::step);
  Stepper stepper = kernel.stepper(in.constants, clock[0], taken * clock[1]);
  stepper.next_time = (taken + if_positive(clock[1] - clock[0], clock[0] / clock[1], 1)) * clock[1];
  return stepper;
}

Exprs kernel_results(const Kernel& kernel, const KernelInputs& in, std::vector<Label>* labels) {
  const Exprs& clock = in.clock;
  if (kernel.coupled) {
    return staged_record(*kernel.model, in.record, in.constants, in.neighbours,
                         {clock[0], clock[1], clock[2], {clock[3], clock[4]}});
  }
  if (kernel.adapts()) {
    const auto attempt = [&](const Exprs& numbers, const Expr& h, const Expr& time) {
      return kernel.map->attempt(kernel.stepper(in.constants, h, time), numbers);
    };
    return adaptive::attempted(in.record, {clock[0], clock[1], clock[2], clock[3], clock[4]},
                               attempt);
  }
  Stepper stepper = fixed_stepper(kernel, in);
  // Users' names must not get into code, and a twin's would clash.
  if (labels != nullptr && kernel.map->is_state() && kernel.model->has.arms) {
    stepper.labels = labels;
    labels->push_back({"h", stepper.h});
    for (const Expr& constant : in.constants)
      labels->push_back({fmt::format("constant{}", labels->size()), constant});
    stepper.label("state_{}", in.record);
  }
  return kernel.map->stepped(stepper, in.record);
}

std::vector<Kernel> variants_of(const Kernel& kernel) {
  if (!kernel.model->dynamics.spares_losses) return {kernel};
  Kernel variant = kernel;
  variant.small_turns = false;
  variant.lossy = true;
  std::vector<Kernel> variants{variant};
  variant.lossy = false;
  variants.push_back(variant);
  if (variant.may_turn_small()) variants.emplace_back(variant).small_turns = true;
  return variants;
}

}  // namespace swingmap
