#include "core/maps/records.hpp"

#include <algorithm>
#include <cmath>

#include "core/integrators/stepper.hpp"
#include "core/maps/map_rules.hpp"
#include "core/math/roots.hpp"
#include "core/models/model_list.hpp"

namespace swingmap {
namespace {

double in_one_turn(double angle) {
  return std::abs(angle) <= pi ? angle : std::remainder(angle, two_pi);
}

void put_state(const Kernel& kernel, const Values& values, double nudge, double* state) {
  for (std::size_t i = 0; i < kernel.model->state_size; ++i) {
    const bool is_angle = kernel.model->variables[i].is_angle();
    const double exact = is_angle ? in_one_turn(values[i] + nudge) : values[i];
    state[i] = kernel.single ? static_cast<float>(exact) : exact;
  }
}

Constants constants_at(const Plan& plan, Cell cell) {
  return plan.kernel.own_constants ? plan.kernel.model->constants(plan.values_at(cell))
                                   : plan.constants;
}

/// An arm that starts at the top has not flipped by leaving it, so it is put on the side it falls
/// to.
void leave_the_top(const Model& model, const Constants& constants, double h, double* state) {
  for (std::size_t i = 0; i < 2 * model.angles; i += 2) {
    if (std::abs(state[i]) < pi) continue;
    // An arm may feel no torque at first, so look a little way ahead too.
    State ahead{};
    const State slope = model.derivative(constants, state);
    for (std::size_t j = 0; j < model.state_size; ++j) ahead[j] = state[j] + h * slope[j];
    const double heading = state[i + 1] != 0
                               ? state[i + 1]
                               : slope[i + 1] + model.derivative(constants, ahead.data())[i + 1];
    if (heading != 0) state[i] = std::copysign(state[i], -heading);
  }
}

/// A run that has left reality overflows within a few steps; this catches it just before, too.
bool has_blown_up(const Model& model, const double* state, double h) {
  constexpr double most_radians_a_step = 1e3;
  for (std::size_t i = 0; i < model.state_size; i += 2) {
    if (!(std::abs(state[i]) < 2 * pi && std::abs(state[i + 1]) * h < most_radians_a_step)) {
      return true;
    }
  }
  return false;
}

double lyapunov_exponent(const Model& model, const double* record, double time) {
  if (time == 0) return 0;
  double square = 0;
  for (const double part : std::span(record + model.state_size, model.state_size)) {
    square += part * part;
  }
  const double rescaled = record[2 * model.state_size] * std::log(LyapunovRule::rescale);
  const double growth = std::log(square / static_cast<double>(model.angles)) / 2 + rescaled;
  return std::isfinite(growth) ? growth / time : blown_up;
}

double energy_error(const Plan& plan, Cell cell, const double* record) {
  const Model& model = *plan.kernel.model;
  const Constants constants = constants_at(plan, cell);
  State start{};
  put_state(plan.kernel, plan.values_at(cell), 0, start.data());
  const double drift = model.energy(constants, record) - model.energy(constants, start.data()) -
                       record[model.state_size];
  return drift == 0 ? 0 : std::abs(drift) / model.bounds(constants, start.data()).energy_scale;
}

/// Unlike −x, this leaves the signs of zeros and NaNs alone.
double opposite(double x) { return std::isnan(x) ? x : 0 - x; }

}  // namespace

void start_record(const Plan& plan, Cell cell, double* record) {
  const Kernel& kernel = plan.kernel;
  const Model& model = *kernel.model;
  const Values values = plan.values_at(cell);
  const std::size_t n = model.state_size;
  std::fill_n(record, kernel.record_size(), 0);
  put_state(kernel, values, 0, record);
  if (kernel.map == MapKind::lyapunov) {
    for (std::size_t i = 0; i < model.angles; ++i) record[n + 2 * i] = 1;
  }
  if (kernel.map == MapKind::divergence)
    put_state(kernel, values, plan.scene.nudge.value(), record + n);
  if (kernel.map == MapKind::horizon) put_state(kernel, values, 0, record + n);
  if (!facts_of(kernel.map).has_event() && !kernel.own_constants) return;

  const Constants constants = constants_at(plan, cell);
  const bool possible = !std::isnan(constants[0]);
  if (!possible) record[0] = impossible;
  if (!facts_of(kernel.map).has_event()) return;
  bool runs = possible;
  if (possible && kernel.map == MapKind::flip) {
    const Bounds bounds = model.bounds(constants, record);
    runs = model.energy(constants, record) >= bounds.flip_energy - 1e-9 * bounds.energy_scale;
    leave_the_top(model, constants, plan.dt.value(), record);
  }
  record[kernel.record_size() - 1] = runs ? 1 : -never;
}

double event_share(const Kernel& kernel, std::span<const double> constants, const double* record,
                   double h) {
  return visit_equations(*kernel.model, [&]<class Equations>(Equations /*type*/) {
    return visit_rule(kernel.map, [&]<class Rule>(Rule /*type*/) {
      if constexpr (facts_of(Rule::kind).has_event()) {
        const auto overshoot = [&](double share) {
          const auto stepper =
              make_stepper<Equations>(kernel.method, kernel.lossy, share * h, constants);
          std::array<double, record_size(Rule::kind, 2 * Equations::coordinates)> states{};
          std::copy_n(record, states.size(), states.begin());
          return Rule::overshoot(states.data(), stepper);
        };
        return rising_root(overshoot, kernel.single ? 1e-8 : 1e-13);
      }
      return 1.0;
    });
  });
}

void read_record(const Plan& plan, Cell cell, const double* record, double time, double* values) {
  const Kernel& kernel = plan.kernel;
  const Model& model = *kernel.model;
  if (has_blown_up(model, record, plan.dt.value())) {
    const bool possible = !std::isnan(constants_at(plan, cell)[0]);
    std::fill_n(values, plan.channels(), possible ? blown_up : impossible);
  } else if (kernel.map == MapKind::state) {
    std::copy_n(record, model.state_size, values);
    for (std::size_t i = 0; i < model.angles; ++i) values[2 * i] = in_one_turn(values[2 * i]);
  } else if (kernel.map == MapKind::lyapunov) {
    *values = lyapunov_exponent(model, record, time);
  } else if (kernel.map == MapKind::energy_error) {
    *values = energy_error(plan, cell, record);
  } else {
    *values = is_running(kernel, record) ? never : std::abs(record[kernel.record_size() - 1]);
  }
}

void mirror_record(const Kernel& kernel, const double* record, double* mirrored) {
  // A tangent obeys the same linear equations on both sides of the mirror.
  const std::size_t odd = kernel.model->state_size * (kernel.map == MapKind::horizon ? 2 : 1);
  std::transform(record, record + odd, mirrored, opposite);
  std::copy(record + odd, record + kernel.record_size(), mirrored + odd);
}

void mirror_values(const Plan& plan, const double* values, double* mirrored) {
  if (plan.kernel.map == MapKind::state) return mirror_record(plan.kernel, values, mirrored);
  *mirrored = *values;
}

}  // namespace swingmap
