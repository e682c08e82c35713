#include "core/compute/runs/sites.hpp"

#include <glm/geometric.hpp>

#include "core/physics/coupled/site.hpp"
#include "core/physics/models/mass_models.hpp"

namespace swingmap {
namespace {

/// Number i of the state at a cell, which may lie past the edge.
double beside(const Plan& plan, std::span<const double> records, Cell other, std::size_t i) {
  return plan.size().holds(other)
             ? records[plan.size().index_of(other) * plan.kernel.model->state_size + i]
             : 0;
}

}  // namespace

double site_energy(const Plan& plan, const Batch& batch, Cell cell, double time) {
  const Model& model = *plan.kernel.model;
  const std::size_t index = plan.size().index_of(cell);
  const double* const state = &batch.records[index * model.state_size];
  const double* const constants = &batch.constants[index * plan.kernel.constant_count()];
  const Constants own(constants, constants + model.constant_count);
  double energy = model.energy(own, state);
  const Coupling& coupling = plan.coupling();
  const bool is_a_mass = model.layout != Layout::pendulum;
  for (std::size_t side = 0; side < Side::count; ++side) {
    const Cell other = coupling.neighbour_of(cell, side);
    const bool is_shared = plan.size().holds(other);
    for (std::size_t i = 0; i < 2 * model.joined(); i += 2) {
      double stretch = beside(plan, batch.records, other, i) - state[i];
      if (model.layout == Layout::chain && side == Side::west && !is_shared) {
        stretch += plan.centre.values[Chain::base] * coupling.drive_at(time).sin;
      }
      if (is_a_mass) stretch = working_stretch(constants, side, stretch);
      const double square = stretch * stretch;
      const double hardening = is_a_mass ? constants[OneMass::hardening] : 0;
      energy += constants[model.constant_count + side] * square * (1 + hardening * square / 2) /
                (is_shared ? 4 : 2);
    }
  }
  return energy;
}

void read_site(const Plan& plan, const Batch& batch, Cell cell, double time, double* values) {
  const Model& model = *plan.kernel.model;
  const std::span state(&batch.records[plan.size().index_of(cell) * model.state_size],
                        model.state_size);
  if (!std::all_of(state.begin(), state.end(), [](double x) { return std::abs(x) < 1e12; })) {
    std::fill_n(values, plan.channels(), blown_up);
  } else if (plan.kernel.map == &maps::energy) {
    *values = site_energy(plan, batch, cell, time);
  } else if (plan.kernel.map->has(Part::turns)) {
    const Values start = plan.values_at(cell);
    for (const std::size_t i : model.angles)
      *values++ = std::nearbyint(state[i] / two_pi) - std::nearbyint(start[i] / two_pi);
  } else {
    std::copy_n(state.begin(), model.shown_size, values);
    for (const std::size_t i : model.angles) values[i] = std::clamp(wrapped(values[i]), -pi, pi);
  }
}

void field_slope(const Plan& plan, std::span<const double> constants,
                 std::span<const double> records, double time, std::span<double> slope) {
  const Coupling& coupling = plan.coupling();
  const SinCos<double> drive = coupling.drive_at(time);
  const std::size_t size = plan.kernel.model->state_size;
  std::vector<double> neighbours(Side::count * size);
  for (const Cell cell : cells_of(plan.size())) {
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      neighbours[i] = beside(plan, records, coupling.neighbour_of(cell, i / size), i % size);
    }
    const std::size_t index = plan.size().index_of(cell);
    const State own =
        site_slope(*plan.kernel.model, &constants[index * plan.kernel.constant_count()],
                   &records[index * size], neighbours, drive);
    std::copy_n(own.begin(), size, &slope[index * size]);
  }
}

void hold(const Plan& plan, const Pluck& pluck, const State& before, Batch& batch) {
  const Model& model = *plan.kernel.model;
  const auto reach = static_cast<int>(std::ceil(3 * pluck.radius));
  for (const Cell offset : cells_of({2 * reach + 1, 2 * reach + 1})) {
    const Cell cell{pluck.cell().column + offset.column - reach,
                    pluck.cell().row + offset.row - reach};
    if (!plan.size().holds(cell)) continue;
    const double away = glm::distance(glm::dvec2(offset.column, offset.row), glm::dvec2(reach));
    const double grip = away == 0 ? 1 : std::exp(-std::pow(away / pluck.radius, 2));
    double* const state = &batch.records[plan.size().index_of(cell) * model.state_size];
    for (std::size_t i = 0; i < 2 * model.joined(); i += 2) {
      state[i] += grip * (before[i] + pluck.pull - state[i]);
      state[i + 1] *= 1 - grip;
    }
  }
}

}  // namespace swingmap
