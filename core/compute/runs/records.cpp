#include "core/compute/runs/records.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/memo.hpp"
#include "core/base/roots.hpp"
#include "core/graph/routine.hpp"
#include "core/physics/maps/map.hpp"
#include "core/physics/models/motion.hpp"

namespace swingmap {
namespace {

double start_value(const Kernel& kernel, const Values& values, std::size_t i, double nudge) {
  const bool is_angle = kernel.model->variables[i].is_angle();
  const double exact = is_angle ? in_one_turn(values[i] + nudge) : values[i];
  return kernel.single ? static_cast<float>(exact) : exact;
}

/// An arm that starts at the top has not flipped by leaving it, so it is put on the side it falls
/// to.
void leave_the_top(const Model& model, const Constants& constants, double h, double* state) {
  for (std::size_t i = 0; i < 2 * model.angles; i += 2) {
    if (std::abs(state[i]) < pi) continue;
    // An arm may feel no torque at first, so look a little way ahead too.
    State ahead{};
    const State slope = derivative(model, constants, state, 0);
    for (std::size_t j = 0; j < model.state_size; ++j) ahead[j] = state[j] + h * slope[j];
    const double heading =
        state[i + 1] != 0 ? state[i + 1]
                          : slope[i + 1] + derivative(model, constants, ahead.data(), h)[i + 1];
    if (heading != 0) state[i] = std::copysign(state[i], -heading);
  }
}

/// A run that has left reality overflows within a few steps; this catches it just before, too.
bool has_blown_up(const Model& model, const double* state, double h) {
  constexpr double most_radians_a_step = 1e3;
  constexpr double largest_other_value = 1e12;
  for (std::size_t i = 0; i < model.state_size; ++i) {
    const bool is_turn_rate = i > 0 && model.variables[i - 1].is_angle() &&
                              model.variables[i].quantity == Quantity::speed;
    const double limit = model.variables[i].is_angle() ? 2 * pi
                         : is_turn_rate                ? most_radians_a_step / h
                                                       : largest_other_value;
    if (!(std::abs(state[i]) < limit)) return true;
  }
  return false;
}

/// The number that the plan's map makes of a record.
double measured(const Plan& plan, Cell cell, const double* record, double time) {
  const Model& model = *plan.kernel.model;
  const auto start = [&plan, cell] {
    const Values values = plan.values_at(cell);
    State state{};
    for (std::size_t i = 0; i < plan.kernel.model->state_size; ++i)
      state[i] = start_value(plan.kernel, values, i, 0);
    return state;
  };
  return plan.kernel.map->measure(
      {model, record, time, [&plan, cell] { return plan.constants_at(cell); }, start});
}

/// Of the states, the constants, h and the time: the overshoot and the share at its peak.
const Function& overshoot_function(const Kernel& kernel) {
  static Memo<Kernel, Function> functions;
  return functions.get(kernel, [&] {
    const Model& model = *kernel.model;
    const std::size_t n = kernel.record_size() - 1;
    const Exprs clock = inputs(Op::lane, n + model.constant_count, 2);
    const Stepper stepper{model,        kernel.method,
                          kernel.lossy, inputs(Op::lane, n, model.constant_count),
                          clock[0],     clock[1]};
    const EventStep step = kernel.map->event(stepper, inputs(Op::lane, 0, n));
    return Function({step.overshoot, step.peak_share}, false);
  });
}

/// Unlike −x, this leaves the signs of zeros and NaNs alone.
double opposite(double x) { return std::isnan(x) ? x : 0 - x; }

}  // namespace

void start_record(const Plan& plan, Cell cell, double* record) {
  const Kernel& kernel = plan.kernel;
  const Model& model = *kernel.model;
  const Values values = plan.values_at(cell);
  lay_out_record(kernel, record, [&](std::size_t i, bool nudged) {
    return start_value(kernel, values, i, nudged ? plan.scene.nudge.value() : 0);
  });
  if (!kernel.map->has_event() && !kernel.own_constants) return;

  const Constants constants = plan.constants_at(cell);
  const bool possible = can_exist(constants);
  if (!possible) record[0] = impossible;
  if (!kernel.map->has_event()) return;
  bool runs = possible;
  if (possible && kernel.map == &maps::flip) {
    const Bounds bounds = model.bounds(constants, record);
    runs = !(model.energy(constants, record) < bounds.flip_energy - 1e-9 * bounds.energy_scale);
    leave_the_top(model, constants, plan.dt.value(), record);
  }
  if (!runs) record[kernel.record_size() - 1] = -never;
}

double event_share(const Kernel& kernel, std::span<const double> constants, const double* record,
                   double time, double h) {
  const Function& function = overshoot_function(kernel);
  std::array<double, 2> found{};
  const auto overshoot = [&](double share) {
    function({{record, kernel.record_size() - 1},
              constants.first(kernel.model->constant_count),
              std::array{share * h, time}},
             found.data());
    return found[0];
  };
  const double share = rising_root(overshoot, kernel.single ? 1e-8 : 1e-13);
  // An arm that barely grazes the top does so no later than where it turns round.
  return share * found[1];
}

void read_record(const Plan& plan, Cell cell, const double* record, double time, double* values) {
  const Kernel& kernel = plan.kernel;
  const Model& model = *kernel.model;
  if (has_blown_up(model, record, plan.dt.value())) {
    const bool possible = can_exist(plan.constants_at(cell));
    std::fill_n(values, plan.channels(), possible ? blown_up : impossible);
  } else if (plan.gives_state()) {
    for (std::size_t i = 0; i < model.shown_size; ++i) {
      values[i] = model.variables[i].is_angle() ? in_one_turn(record[i]) : record[i];
    }
    if (plan.for_voxels) values[model.shown_size] = measured(plan, cell, record, time);
  } else if (kernel.map->shows == Map::Shows::turns) {
    std::copy_n(record + model.state_size, model.angles, values);
  } else if (!kernel.map->has_event()) {
    *values = measured(plan, cell, record, time);
  } else {
    *values = is_running(kernel, record) ? never : std::abs(record[kernel.record_size() - 1]);
  }
}

void mirror_record(const Kernel& kernel, const double* record, double* mirrored) {
  const std::size_t n = kernel.model->state_size;
  const std::size_t size = kernel.record_size();
  for (std::size_t i = 0; i < size; ++i) {
    const Part part = kernel.map->part_at(*kernel.model, i);
    const bool is_odd = kernel.model->variables[i % n].is_odd();
    // A tangent starts the same on both sides of the mirror, which is its mirror image negated.
    const bool flips =
        is_state(part) ? is_odd : part == Part::turns || (part == Part::tangent && !is_odd);
    mirrored[i] = flips ? opposite(record[i]) : record[i];
  }
}

void mirror_values(const Plan& plan, const double* values, double* mirrored) {
  const Model& model = *plan.kernel.model;
  const std::size_t states = plan.gives_state() ? model.shown_size : 0;
  for (std::size_t i = 0; i < plan.channels(); ++i) {
    const bool flips = i < states ? model.variables[i].is_odd() : plan.kernel.map->has(Part::turns);
    mirrored[i] = flips ? opposite(values[i]) : values[i];
  }
}

}  // namespace swingmap
