#include "core/compute/runs/sites.hpp"

#include <glm/geometric.hpp>

#include "core/physics/coupled/site.hpp"
#include "core/physics/mesh/mesh.hpp"
#include "core/physics/models/mass_models.hpp"

namespace swingmap {
namespace {

/// One state for each Side; past the edge, all zeros.
Doubles<32> neighbours_of(const Plan& plan, const SiteFetch& fetch, Cell cell) {
  const std::size_t n = plan.kernel.model->state_size;
  const Coupling& coupling = plan.coupling();
  Doubles<32> states(Side::count * n);
  for (std::size_t side = 0; side < Side::count; ++side) {
    const Cell other = coupling.neighbour_of(cell, side);
    if (plan.size().holds(other)) fetch(other, &states[side * n]);
  }
  return states;
}

/// The points about the held one move with it, and keep their own shape.
void hold_mesh(const Mesh& mesh, const Pluck& pluck, const State& before, Planes& records) {
  std::vector<double> state(records.area.count() * records.depth);
  records.read(records.area, state);
  Mesh::Points places = Mesh::part_of(state, 0);
  Mesh::Points velocities = Mesh::part_of(state, 1);
  const auto held = static_cast<std::size_t>(pluck.cell().column);
  glm::dvec3 move = Mesh::part_of(before, 0).front() + pluck.shift - places[held];
  // A hand that jumped would tear it.
  move *= std::min(1.0, pluck.radius / 3 / (glm::length(move) + 1e-300));
  for (std::uint32_t i = 0; i < places.size(); ++i) {
    const double away =
        glm::distance(mesh.surface.points[i], mesh.surface.points[held]) / pluck.radius;
    const double grip = std::ranges::count(mesh.pinned, i) > 0 ? 0 : std::exp(-away * away);
    if (mesh.depth_at(places[i] + grip * move) <= std::max(0.0, mesh.depth_at(places[i])))
      places[i] += grip * move;
    velocities[i] *= 1 - grip;
  }
  Mesh::put_part(places, 0, state);
  Mesh::put_part(velocities, 1, state);
  records.write(records.area, state);
}

}  // namespace

SiteFetch sites_in(const Plan& plan, std::span<const double> records) {
  return [&plan, first = records.data()](Cell cell, double* state) {
    const std::size_t n = plan.kernel.model->state_size;
    std::copy_n(first + plan.size().index_of(cell) * n, n, state);
  };
}

std::array<double, Side::count> spring_shares(const Plan& plan, Cell cell) {
  std::array<double, Side::count> shares{};
  for (std::size_t side = 0; side < Side::count; ++side) {
    shares.at(side) = plan.size().holds(plan.coupling().neighbour_of(cell, side)) ? 0.5 : 1;
  }
  return shares;
}

double site_energy(const Plan& plan, const SiteFetch& fetch, Cell cell, double time) {
  const Model& model = *plan.kernel.model;
  State state(model.state_size);
  fetch(cell, state.data());
  Doubles<32> neighbours = neighbours_of(plan, fetch, cell);
  const auto shares = spring_shares(plan, cell);
  if (model.layout == Layout::chain && shares[Side::west] == 1) {
    neighbours[Side::west * state.size()] =
        plan.view.values[Chain::base] * plan.coupling().drive_at(time).sin;
  }
  return site_energy(model, plan.constants_at(cell), state.data(), neighbours.data(),
                     shares.data());
}

void read_site(const Plan& plan, const SiteFetch& fetch, Cell cell, double time, double* values) {
  const Model& model = *plan.kernel.model;
  State state(model.state_size);
  fetch(cell, state.data());
  if (site_soundness(model, state.data()) == 0) {
    std::fill_n(values, plan.channels(), blown_up);
  } else if (plan.kernel.map->counts_springs) {
    *values = site_energy(plan, fetch, cell, time);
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
  const SinCos<double> drive = plan.coupling().drive_at(time);
  const std::size_t size = plan.kernel.model->state_size;
  const SiteFetch fetch = sites_in(plan, records);
  for (const Cell cell : cells_of(plan.size())) {
    const std::size_t index = plan.size().index_of(cell);
    const State own =
        site_slope(*plan.kernel.model, &constants[index * plan.kernel.constant_count()],
                   &records[index * size], neighbours_of(plan, fetch, cell), drive);
    std::copy_n(own.begin(), size, &slope[index * size]);
  }
}

void hold(const Plan& plan, const Pluck& pluck, const State& before, Planes& records) {
  const Model& model = *plan.kernel.model;
  if (const auto& mesh = plan.coupling().mesh) return hold_mesh(*mesh, pluck, before, records);
  const auto reach = static_cast<int>(std::ceil(3 * pluck.radius));
  const Cell middle = pluck.cell();
  const Area held =
      Area{{-reach, -reach}, {2 * reach + 1, 2 * reach + 1}}.moved(middle).overlap(records.area);
  std::vector<double> states(held.count() * model.state_size);
  records.read(held, states);
  for (std::size_t index = 0; index < held.count(); ++index) {
    const Cell cell = held.cell(index);
    const double away = std::hypot(cell.column - middle.column, cell.row - middle.row);
    const double grip = away == 0 ? 1 : std::exp(-std::pow(away / pluck.radius, 2));
    double* const state = &states[index * model.state_size];
    for (std::size_t i = 0; i < 2 * model.joined(); i += 2) {
      state[i] += grip * (before[i] + pluck.pull - state[i]);
      state[i + 1] *= 1 - grip;
    }
  }
  records.write(held, states);
}

}  // namespace swingmap
