#include "core/compute/runs/records.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/memo.hpp"
#include "core/base/roots.hpp"
#include "core/graph/routine.hpp"
#include "core/physics/maps/map_rules.hpp"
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
  for (std::size_t i = 0; i < model.state_size; i += 2) {
    const bool is_sane =
        i < 2 * model.angles
            ? std::abs(state[i]) < 2 * pi && std::abs(state[i + 1]) * h < most_radians_a_step
            : std::abs(state[i]) + std::abs(state[i + 1]) < largest_other_value;
    if (!is_sane) return true;
  }
  return false;
}

double lyapunov_exponent(const Model& model, const double* record, double time) {
  if (time == 0) return 0;
  double square = 0;
  for (const double part : std::span(record + model.state_size, model.state_size)) {
    square += part * part;
  }
  const double rescaled = record[2 * model.state_size] * std::log(tangent_rescale);
  const double growth = std::log(square / static_cast<double>(model.angles)) / 2 + rescaled;
  return std::isfinite(growth) ? growth / time : blown_up;
}

double energy_error(const Plan& plan, Cell cell, const double* record) {
  const Model& model = *plan.kernel.model;
  const Constants constants = plan.constants_at(cell);
  State start{};
  const Values values = plan.values_at(cell);
  for (std::size_t i = 0; i < model.state_size; ++i)
    start[i] = start_value(plan.kernel, values, i, 0);
  const double drift = model.energy(constants, record) - model.energy(constants, start.data()) -
                       record[model.state_size];
  return drift == 0 ? 0 : std::abs(drift) / model.bounds(constants, start.data()).energy_scale;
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
    const EventStep step = event_step(kernel.map, stepper, inputs(Op::lane, 0, n));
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
  if (!facts_of(kernel.map).has_event() && !kernel.own_constants) return;

  const Constants constants = plan.constants_at(cell);
  const bool possible = can_exist(constants);
  if (!possible) record[0] = impossible;
  if (!facts_of(kernel.map).has_event()) return;
  bool runs = possible;
  if (possible && kernel.map == MapKind::flip) {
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
    std::copy_n(record, model.shown_size, values);
    for (std::size_t i = 0; i < model.angles; ++i) values[2 * i] = in_one_turn(values[2 * i]);
    if (plan.for_voxels) values[model.shown_size] = lyapunov_exponent(model, record, time);
  } else if (kernel.map == MapKind::energy) {
    *values = model.energy(plan.constants_at(cell), record);
  } else if (kernel.map == MapKind::winding) {
    std::copy_n(record + model.state_size, model.angles, values);
  } else if (kernel.map == MapKind::lyapunov) {
    *values = lyapunov_exponent(model, record, time);
  } else if (kernel.map == MapKind::energy_error) {
    *values = energy_error(plan, cell, record);
  } else {
    *values = is_running(kernel, record) ? never : std::abs(record[kernel.record_size() - 1]);
  }
}

void mirror_record(const Kernel& kernel, const double* record, double* mirrored) {
  const std::size_t n = kernel.model->state_size;
  for (std::size_t i = 0; i < kernel.record_size(); ++i) {
    const bool is_odd = kernel.model->variables[i % n].is_odd();
    // A tangent starts the same on both sides of the mirror, which is its mirror image negated.
    const bool is_tangent = kernel.map == MapKind::lyapunov && i < 2 * n;
    const bool flips = i < states_in_record(kernel)
                           ? is_odd
                           : (is_tangent && !is_odd) || kernel.map == MapKind::winding;
    mirrored[i] = flips ? opposite(record[i]) : record[i];
  }
}

void mirror_values(const Plan& plan, const double* values, double* mirrored) {
  const Model& model = *plan.kernel.model;
  const std::size_t states = plan.gives_state() ? model.shown_size : 0;
  for (std::size_t i = 0; i < plan.channels(); ++i) {
    const bool flips =
        i < states ? model.variables[i].is_odd() : plan.kernel.map == MapKind::winding;
    mirrored[i] = flips ? opposite(values[i]) : values[i];
  }
}

}  // namespace swingmap
