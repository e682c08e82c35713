#include "core/plan/domains/network.hpp"

#include <glm/geometric.hpp>

#include "core/base/error.hpp"
#include "core/physics/models/mass_models.hpp"

namespace swingmap {
namespace {

/// Returns the view, if its scene can be stepped as a whole.
const View& checked(const Scene& scene, const View& view) {
  const bool has_arms = scene.model->layout == Layout::pendulum;
  const auto refuse = [&](std::string_view what, std::string_view remedy) {
    throw InputError("a {} {}. {}.", has_arms ? "coupled field" : scene.model->name, what, remedy);
  };
  if (has_arms && scene.model->arm_style == ArmStyle::spring)
    refuse("needs arms of fixed length", "Choose another model, or no coupling");
  const bool is_mesh = scene.model->layout == Layout::mesh;
  if (is_mesh && !scene.map->is_state())
    refuse(fmt::format("has no {} map", scene.map->name), "Leave out the map");
  if (is_mesh && scene.precision == Precision::single)
    refuse("is stepped only in double precision", "Leave out the precision");
  if (!scene.map->is_state() && !scene.map->counts_springs &&
      !(has_arms && scene.map->has(Part::turns))) {
    refuse(fmt::format("has no {} map", scene.map->name),
           has_arms ? "Choose state, energy or winding" : "Choose state or energy");
  }
  if (scene.integrator != nullptr && scene.integrator != &integrators::rk4)
    refuse("is stepped only by rk4", "Choose that, with a shorter step if need be");
  if (scene.precision == Precision::deep) refuse("can't be deep", "Choose another precision");
  if (scene.volume) refuse("can't be a volume", "Choose a slice, or no coupling");
  if (scene.supersample > 1 && !is_mesh)
    refuse("would be another system with more cells", "Leave out the supersampling");
  if (!scene.model->is_drawn() && scene.size.count() > most_sites) {
    refuse(fmt::format("may have {} cells", most_sites), "Lower the size");
  }
  return view;
}

}  // namespace

CoupledDomain::CoupledDomain(const Scene& scene, const View& view)
    : Domain(checked(scene, view), {.steps_apart = false, .splits_rows = false, .mirrors = false}),
      coupling{size(), scene.edges == Edges::periodic} {}

Network::Network(const Scene& scene, const View& view)
    : CoupledDomain(scene, view),
      model_(scene.model),
      edges_(scene.edges),
      torsion_(scene.coupling.value()),
      lists_(scene.lists) {
  const Values& values = view.values;
  for (const Cell corner : {Cell{0, 0}, Cell{size().columns - 1, size().rows - 1}}) {
    if (model_->layout != Layout::pendulum || can_exist(Domain::constants_at(corner))) continue;
    throw InputError(
        "some of this view's pendulums can't exist, so it can't be coupled. Narrow it or move it.");
  }
  if (model_->layout == Layout::lattice) {
    unit_.emplace(scene);
    coupling.drive_omega = values[Lattice::omega];
    coupling.drive_ramp = values[Lattice::ramp];
  }
  if (model_->layout != Layout::chain) return;

  masses_ = list_of(scene, "masses");
  const std::size_t count = masses_.size();
  springs_ = links_of(scene, "springs");
  dampers_ = links_of(scene, "dampers");
  whole_value(scene, Chain::drive_mass, 1, count);
  pulley_mass_ = values[Chain::pulley_inertia] / std::pow(values[Chain::pulley_radius], 2);
  coupling = {{static_cast<int>(count), 1}, is_ring(scene), values[Chain::omega]};
  for (std::size_t i = 0; i < 2 * count; ++i) starts_.push_back(values[i % 2]);
  for (const auto& [name, value] : scene.values) {
    const std::optional<std::size_t> place = place_in_chain(name);
    if (place && *place >= starts_.size()) {
      throw InputError("{} is set, but the chain has only {} masses. Remove it, or add masses.",
                       name, count);
    }
    if (place) starts_[*place] = value.value();
  }
}

Values Network::values_at(Cell cell) const {
  Values values = Domain::values_at(cell);
  if (model_->layout == Layout::chain)
    std::copy_n(&starts_[2 * static_cast<std::size_t>(cell.column)], 2, values.begin());
  if (model_->layout != Layout::lattice) return values;
  const Cell middle{coupling.size.columns / 2, coupling.size.rows / 2};
  const double away = glm::length(glm::dvec2(cell.column - middle.column, cell.row - middle.row));
  const double bell =
      away == 0 ? 1 : portable::exp(-std::pow(away / values[Lattice::spread], 2) / 2);
  for (int i = 0; i < 2; ++i) values[i] *= bell;
  return values;
}

double Network::mass_at(Cell cell) const {
  if (!unit_) return masses_.at(cell.column) + (cell.column == 0 ? pulley_mass_ : 0);
  return unit_->masses[unit_->size.index_of(
      {cell.column % unit_->size.columns, cell.row % unit_->size.rows})];
}

double Network::stiffness_at(Cell cell, std::size_t side) const {
  const bool is_across = side == Side::west || side == Side::east;
  if (model_->layout == Layout::chain) return is_across ? springs_[cell.column + side] : 0;
  const Cell other = coupling.neighbour_of(cell, side);
  if (edges_ == Edges::free && !coupling.size.holds(other)) return 0;
  if (!unit_) return torsion_;
  // A spring belongs to the mass at its left or upper end.
  const Cell owner = side == Side::west || side == Side::north ? other : cell;
  const auto [columns, rows] = unit_->size;
  return (is_across ? unit_->across : unit_->down)[unit_->size.index_of(
      {(owner.column + columns) % columns, (owner.row + rows) % rows})];
}

Constants Network::constants_at(Cell cell) const {
  const bool has_arms = model_->layout == Layout::pendulum;
  Constants constants = has_arms ? Domain::constants_at(cell) : Constants();
  constants.resize(model_->constant_count + bond_count);
  for (std::size_t side = 0; side < Side::count; ++side)
    constants[model_->constant_count + side] = stiffness_at(cell, side);
  if (!has_arms) put_masses_constants(cell, constants.data());
  return constants;
}

void Network::put_masses_constants(Cell cell, double* constants) const {
  const Values& values = view().values;
  constants[OneMass::inverse_mass] = 1 / mass_at(cell);
  if (unit_) {
    constants[OneMass::onsite] = values[Lattice::onsite];
    constants[OneMass::onsite_cubic] = values[Lattice::onsite_cubic];
    constants[OneMass::drag] = values[Lattice::b];
    constants[OneMass::hardening] = values[Lattice::hardening];
    constants[OneMass::drive_sin] = cell.column == 0 ? values[Lattice::drive] : 0;
    return;
  }
  std::copy_n(&dampers_[cell.column], 2, constants + OneMass::constant_count + Side::count);
  constants[OneMass::weight] = masses_[cell.column] * values[Chain::g];
  constants[OneMass::buffers] = values[Chain::buffers];
  constants[OneMass::gap] = values[Chain::gap];
  constants[OneMass::drag] = values[Chain::b];
  if (cell.column + 1 == values[Chain::drive_mass])
    constants[OneMass::drive_sin] = values[Chain::drive];
  if (cell.column > 0 || coupling.periodic) return;
  // A moving wall acts through its spring and damper.
  constants[OneMass::drive_sin] += springs_.front() * values[Chain::base];
  constants[OneMass::drive_cos] = dampers_.front() * values[Chain::base] * values[Chain::omega];
}

Network::Rates Network::fastest() const {
  const Values& values = view().values;
  if (model_->layout == Layout::pendulum) {
    const double looseness = model_->bounds(model_->constants(values), values.data()).looseness;
    // A single row or column has no checkerboard mode across it.
    const int directions = (coupling.size.columns > 1 ? 1 : 0) + (coupling.size.rows > 1 ? 1 : 0);
    const double springs = std::sqrt(4 * std::max(directions, 1) * torsion_ * looseness);
    return {springs, springs / 2};
  }
  Rates rates;
  const Size few = unit_ ? Size{std::min(coupling.size.columns, 3 * unit_->size.columns),
                                std::min(coupling.size.rows, 3 * unit_->size.rows)}
                         : coupling.size;
  for (const Cell cell : cells_of(few)) {
    const Constants k = constants_at(cell);
    // Gershgorin's bound, on the symmetric form of the equations.
    double square = k[OneMass::onsite] / mass_at(cell);
    for (std::size_t side = 0; side < Side::count; ++side) {
      const Cell other = coupling.neighbour_of(cell, side);
      const double shared =
          coupling.size.holds(other) ? 1 / std::sqrt(mass_at(cell) * mass_at(other)) : 0;
      square += stiffness_at(cell, side) * (1 / mass_at(cell) + shared);
    }
    const Bounds bounds = model_->bounds(k, values.data());
    const double* const dampers = &k[OneMass::constant_count + Side::count];
    const double stiffening =
        1 + 3 * k[OneMass::hardening] *
                (std::pow(values[0], 2) + std::pow(values[1], 2) / (square + 1e-300));
    const bool is_driven = k[OneMass::drive_sin] != 0 || k[OneMass::drive_cos] != 0;
    rates.springs = std::max(rates.springs, std::sqrt(square));
    rates.frequency = std::max(
        {rates.frequency, std::sqrt(square * stiffening + bounds.frequency * bounds.frequency),
         is_driven ? coupling.drive_omega : 0,
         (bounds.decay_rate + 2 * (dampers[0] + dampers[1]) / mass_at(cell)) / 4});
  }
  return rates;
}

StepDemands Network::demands() const {
  StepDemands demands = model_->layout == Layout::pendulum ? Domain::demands() : StepDemands();
  demands.frequency = std::max(demands.frequency, fastest().frequency);
  return demands;
}

bool Network::is_blocky(bool single) const {
  return model_->layout == Layout::pendulum && Domain::is_blocky(single);
}

void CoupledDomain::check_step(const Number& dt) const {
  // RK4 makes any vibration grow that turns through more than 2√2 radians in a step.
  const double longest = 2 * std::numbers::sqrt2 / ringing();
  if (dt.value() <= longest) return;
  throw InputError(
      "a step of {} s is unstable for springs that ring at up to {:.4g} rad/s. Give a dt well "
      "below {:.3g}, or leave it automatic.",
      dt.text(), ringing(), longest);
}

bool Network::same_pendulums(const Domain& other) const {
  const auto* const network = other.as<Network>();
  return network != nullptr && lists_ == network->lists_ && Domain::same_pendulums(other);
}

}  // namespace swingmap
