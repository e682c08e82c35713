#include "core/compute/records/records.hpp"

#include <cmath>
#include <utility>

#include "core/graph/routine.hpp"
#include "core/physics/integrators/events.hpp"
#include "core/physics/maps/map.hpp"

namespace swingmap {
namespace {

double start_value(const Kernel& kernel, const Values& values, std::size_t i, double nudge) {
  const bool is_angle = kernel.model->variables[i].is_angle();
  return as_kept(kernel, is_angle ? in_one_turn(values[i] + nudge) : values[i] + nudge);
}

/// The number that the plan's map makes of a record.
double measured(const Plan& plan, Cell cell, const double* record, double time) {
  const Model& model = *plan.kernel.model;
  const auto start = [&plan, cell] { return first_state(plan, cell); };
  return plan.kernel.map->measure({model, record, time, plan.kernel.units,
                                   [&plan, cell] { return plan.constants_at(cell); }, start});
}

/// Of the states, the constants, h and the time: the overshoot, the share at its peak and the
/// outcome.
const Function& overshoot_function(const Kernel& kernel) {
  return kernel.model->memo.get(kernel, [&] {
    const std::size_t n = kernel.stepped_size();
    Stepper stepper =
        Stepper::on_lanes(*kernel.model, *kernel.integrator, kernel.lossy, n, kernel.units);
    stepper.small_turns = kernel.small_turns;
    const EventStep step = kernel.map->event(stepper, inputs(Op::lane, 0, n));
    return Function({step.overshoot, step.peak_share, step.outcome}, false);
  });
}

double time_of_event(const Plan& plan, Cell cell, const double* record) {
  const Kernel& kernel = plan.kernel;
  const double clock = record[kernel.record_size() - 1];
  if (!kernel.adapts() || std::isinf(clock)) return std::abs(clock);
  const auto timing = adaptive::Timing<double>::at(record + kernel.stepped_size());
  const double from = timing.ticks() * plan.dt.value();
  const double h = timing.length * plan.dt.value();
  return from + event_share(kernel, plan.constants_at(cell), record, from, h) * h;
}

/// A record stops at the start of the step that holds its event.
double outcome_of(const Plan& plan, Cell cell, const double* record, double time) {
  const Kernel& kernel = plan.kernel;
  const double ticks = kernel.adapts()
                           ? adaptive::Timing<double>::at(record + kernel.stepped_size()).ticks()
                           : std::floor(time / plan.dt.value());
  const double from = ticks * plan.dt.value();
  const Constants constants = plan.constants_at(cell);
  std::array<double, 3> found{};
  overshoot_function(kernel)({{record, kernel.stepped_size()},
                              {constants.data(), kernel.model->constant_count},
                              std::array{time - from, from}},
                             found.data());
  return found[2];
}

/// Unlike −x, this leaves the signs of zeros and NaNs alone.
double opposite(double x) { return std::isnan(x) ? x : 0 - x; }

}  // namespace

void wrap_record(const Kernel& kernel, double* record) {
  const Model& model = *kernel.model;
  for (std::size_t part = 0; is_state(kernel.map->record[part]); ++part) {
    for (const std::size_t i : model.angles) {
      double& angle = record[part * model.state_size + i];
      if (std::abs(angle) <= pi) continue;
      const double before = std::exchange(angle, wrapped(angle));
      if (kernel.map->has(Part::turns))
        record[model.state_size + model.arm_at(i)] += std::round((before - angle) / two_pi);
    }
  }
}

State first_state(const Plan& plan, Cell cell) {
  const Values values = plan.values_at(cell);
  State state(plan.kernel.model->state_size);
  for (std::size_t i = 0; i < state.size(); ++i) state[i] = start_value(plan.kernel, values, i, 0);
  return state;
}

void start_record(const Plan& plan, Cell cell, double* record) {
  const Kernel& kernel = plan.kernel;
  const Model& model = *kernel.model;
  const Values values = plan.values_at(cell);
  if (kernel.coupled) {
    std::copy_n(values.begin(), kernel.record_size(), record);
    return;
  }
  lay_out_record(plan, record, [&](std::size_t i, double nudges) {
    return start_value(kernel, values, i, nudges * plan.scene.nudge.value());
  });
  if (!kernel.map->has_event() && !kernel.own_constants) return;

  const Constants constants = plan.constants_at(cell);
  const bool possible = can_exist(constants);
  if (!possible) record[0] = impossible;
  if (!kernel.retires()) return;
  const auto ready = kernel.map->ready;
  const bool runs =
      possible && (ready == nullptr || ready(model, constants, plan.dt.value(), record));
  if (!runs) record[kernel.record_size() - 1] = -never;
}

double event_share(const Kernel& kernel, std::span<const double> constants, const double* record,
                   double time, double h) {
  const Function& function = overshoot_function(kernel);
  std::array<double, 3> found{};
  const auto overshoot = [&](double share) {
    function({{record, kernel.stepped_size()},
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
  if (soundness(kernel, record, plan.dt.value()) == 0) {
    const bool possible = can_exist(plan.constants_at(cell));
    std::fill_n(values, plan.channels(), possible ? blown_up : impossible);
  } else if (plan.gives_state()) {
    for (std::size_t i = 0; i < model.shown_size; ++i) {
      values[i] = model.variables[i].is_angle() ? in_one_turn(record[i]) : record[i];
    }
    if (kernel.map->measure != nullptr)
      values[model.shown_size] = measured(plan, cell, record, time);
  } else if (kernel.map->shows == Map::Shows::turns) {
    std::copy_n(record + model.state_size, model.angles.size(), values);
  } else if (!kernel.map->has_event() ||
             (kernel.map->measure != nullptr && is_running(kernel, record))) {
    *values = measured(plan, cell, record, time);
  } else {
    *values = is_running(kernel, record) ? never : time_of_event(plan, cell, record);
    if (kernel.map->has_exits())
      values[1] = *values == never ? never : outcome_of(plan, cell, record, *values);
  }
}

std::vector<bool> mirror_flips(const Kernel& kernel) {
  const Model& model = *kernel.model;
  std::vector<bool> flips;
  for (const Part part : kernel.map->record) {
    for (std::size_t i = 0; i < size_of(part, model); ++i) {
      const bool is_odd = model.variables[i].is_odd();
      // A tangent starts the same on both sides of the mirror, which is its mirror image negated.
      flips.push_back(is_state(part) ? is_odd
                                     : part == Part::turns || (part == Part::tangent && !is_odd));
    }
  }
  flips.resize(kernel.record_size());
  return flips;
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
