#include "core/plan/domains/mesh_domain.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/physics/models/mesh_model.hpp"

namespace swingmap {
namespace {

Mesh::Physics physics_of(const Values& values) {
  using M = MeshModel;
  if (values[M::tension] > 1)
    throw InputError("tension is {}. Give a share from 0 to 1.", values[M::tension]);
  return {values[M::mass],
          values[M::stiffness],
          values[M::tension],
          values[M::bending],
          values[M::damping],
          values[M::drag],
          values[M::pressure],
          values[M::firmness],
          values[M::g],
          values[M::has_floor] > 0 ? std::optional(values[M::floor_y]) : std::nullopt,
          values[M::sphere],
          values[M::friction],
          values[M::hardness]};
}

std::vector<std::uint32_t> pinned_points(const Scene& scene, std::size_t count) {
  std::vector<std::uint32_t> pinned;
  for (const double number : list_of(scene, "pinned")) {
    if (number != std::floor(number) || number > static_cast<double>(count))
      throw InputError("there is no point {:g} to pin. Give whole numbers from 1 to {}.", number,
                       count);
    if (number > 0) pinned.push_back(static_cast<std::uint32_t>(number) - 1);
  }
  return pinned;
}

}  // namespace

MeshDomain::MeshDomain(const Scene& scene, const View& view) : CoupledDomain(scene, view) {
  const Values& values = view.values;
  const glm::dvec3 shift = Mesh::part_of({values.data(), 6}, 0).front();
  const glm::dvec3 velocity = Mesh::part_of({values.data(), 6}, 1).front();
  const double rise = portable::sin(values[MeshModel::tilt]);
  const double run = portable::cos(values[MeshModel::tilt]);
  Surface surface = surface_of(scene);
  glm::dvec3 middle(0);
  for (glm::dvec3& point : surface.points) {
    point =
        shift + glm::dvec3(point.x, run * point.y - rise * point.z, rise * point.y + run * point.z);
    middle += point / static_cast<double>(surface.points.size());
  }
  coupling.mesh = std::make_shared<const Mesh>(surface, physics_of(values),
                                               pinned_points(scene, surface.points.size()));
  ringing_ = mesh().fastest_rate();

  const double squash = values[MeshModel::squash];
  const glm::dvec3 stretch = glm::dvec3(1 / std::sqrt(squash), squash, 1 / std::sqrt(squash)) - 1.0;
  Mesh::Points velocities;
  for (glm::dvec3& point : surface.points) {
    point += stretch * (point - middle);
    velocities.push_back(velocity +
                         glm::cross(glm::dvec3(0, values[MeshModel::spin], 0), point - middle));
    if (const double depth = mesh().depth_at(point); depth > deepest_start)
      throw InputError(
          "the mesh starts {:.2g} m inside the floor or the sphere. Raise y, or move those.",
          depth);
  }
  for (const std::uint32_t point : mesh().pinned) velocities[point] = glm::dvec3(0);
  start.resize(6 * velocities.size());
  Mesh::put_part(surface.points, 0, start);
  Mesh::put_part(velocities, 1, start);
}

Values MeshDomain::values_at(Cell cell) const {
  Values values = view().values;
  std::copy_n(&start[6 * static_cast<std::size_t>(cell.column)], 6, values.begin());
  return values;
}

StepDemands MeshDomain::demands() const {
  // RK4 damps a vibration that turns through φ in a step at ω·φ⁵/144 a second. This keeps that to
  // a tenth of the mesh's own damping. The step is guessed as 0.12 rad at the frequency.
  const double turn = std::min(1.6, std::pow(14.4 * mesh().fastest_decay() / ringing_, 0.2));
  const bool is_damped = turn > 0.12;
  return {is_damped ? 0.12 * ringing_ / turn : ringing_, never, is_damped};
}

bool MeshDomain::same_pendulums(const Domain& other) const {
  const auto* const domain = other.as<MeshDomain>();
  return domain != nullptr && mesh().surface == domain->mesh().surface &&
         mesh().pinned == domain->mesh().pinned && Domain::same_pendulums(other);
}

}  // namespace swingmap
