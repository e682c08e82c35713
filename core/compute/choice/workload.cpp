#include "core/compute/choice/workload.hpp"

namespace swingmap {

Workload Workload::of_map(const Plan& plan) {
  const auto cells = static_cast<double>(plan.computed_area().count());
  return {cells * plan.scene.time.value() / plan.dt.value(), cells};
}

Workload Workload::in_window(const Plan& plan) {
  // The timeline's length is left out, so that changing it never changes the engine.
  constexpr double usual_steps = 2000;
  return {usual_steps * static_cast<double>(plan.size().count()), 0, true};
}

bool Workload::is_small(const Kernel& kernel) const {
  // In steps of the plain double pendulum, of which a few cores take about 10⁹ a second.
  constexpr double usual_operations = 50;
  const Model& model = *kernel.model;
  const double length = static_cast<double>(model.operations) / usual_operations;
  const double cost = length * static_cast<double>(kernel.stepped_size()) /
                      static_cast<double>(model.state_size) * kernel.integrator->cost *
                      (kernel.single ? 1 : 2.5);
  // The window's context is open already.
  return steps * cost < (is_live ? 5e7 : 5e8);
}

}  // namespace swingmap
