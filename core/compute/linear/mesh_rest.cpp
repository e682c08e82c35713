#include "core/compute/linear/mesh_rest.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/progress.hpp"
#include "core/plan/domains/mesh_domain.hpp"

namespace swingmap {
namespace {

/// Differences leave about a hundredth of this, as a share of the largest, in a squared frequency.
constexpr double least_mesh_square = 1e-9;

Eigen::Map<Eigen::VectorXd> as_vector(Mesh::Points& points) {
  return {&points[0].x, static_cast<Eigen::Index>(3 * points.size())};
}

/// It is let go, and stopped whenever its speed has peaked, which is the quickest way to rest that
/// needs nothing but forces.
Mesh::Points relaxed(const Mesh& mesh, double spacing) {
  constexpr int most_rounds = 300'000;
  const double rate = mesh.fastest_rate();
  Mesh::Points places = mesh.surface.points;
  Mesh::Points velocities(places.size(), glm::dvec3(0));
  Mesh::Points accelerations;
  for (int round = 0; round < most_rounds; ++round) {
    stop_if_asked();
    mesh.accelerate(places, velocities, accelerations);
    if (as_vector(accelerations).lpNorm<Eigen::Infinity>() < 1e-12 * rate * rate * spacing)
      return places;
    if (as_vector(accelerations).dot(as_vector(velocities)) < 0) as_vector(velocities).setZero();
    as_vector(velocities) += as_vector(accelerations) / rate;
    as_vector(places) += as_vector(velocities) / rate;
    if (!as_vector(places).allFinite()) break;
  }
  throw InputError(
      "the mesh comes to no rest, so there are no modes. Pin every piece of it, or lower the "
      "pressure or gravity.");
}

}  // namespace

Linearised mesh_at_rest(const Scene& scene) {
  Scene alone = scene;
  for (const char* name : {"floor", "sphere", "damping", "drag"}) alone.values[name] = Number(0.0);
  if (std::ranges::max(list_of(scene, "pinned")) == 0) alone.values["g"] = Number(0.0);
  const MeshDomain domain(alone, View(alone));
  const Mesh& mesh = domain.mesh();
  const std::size_t count = mesh.surface.points.size();
  if (count > most_points_for_modes)
    throw InputError("modes are found for up to {} points, and this mesh has {}. Lower across.",
                     most_points_for_modes, count);
  double size = 0;
  for (const glm::dvec3 point : mesh.surface.points)
    size = std::max(size, glm::distance(point, mesh.surface.points[0]));
  const double spacing = size / std::sqrt(count);
  Mesh::Points places = relaxed(mesh, spacing);

  std::vector<Eigen::Index> loose;
  for (std::uint32_t i = 0; i < 3 * count; ++i) {
    if (std::ranges::count(mesh.pinned, i / 3) == 0) loose.push_back(i);
  }
  if (loose.empty()) throw InputError("every point is pinned, so there are no modes. Free some.");
  const auto n = static_cast<Eigen::Index>(loose.size());
  const Mesh::Points still(count, glm::dvec3(0));
  const auto pushed_by = [&](Eigen::Index i, double move) -> Eigen::VectorXd {
    Mesh::Points moved = places;
    as_vector(moved)[i] += move;
    Mesh::Points accelerations;
    mesh.accelerate(moved, still, accelerations);
    return as_vector(accelerations)(loose);
  };
  const double nudge = 1e-4 * spacing;
  Eigen::MatrixXd restoring(n, n);
  for (Eigen::Index j = 0; j < n; ++j) {
    stop_if_asked();
    const auto difference = [&](double move) -> Eigen::VectorXd {
      return pushed_by(loose[j], -move) - pushed_by(loose[j], move);
    };
    restoring.col(j) = (8 * difference(nudge) - difference(2 * nudge)) / (12 * nudge);
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(restoring);
  Linearised found{as_vector(places), solver.eigenvalues(),
                   Eigen::MatrixXd::Zero(as_vector(places).size(), n)};
  found.shapes(loose, Eigen::indexing::all) = solver.eigenvectors();
  const double noise = least_mesh_square * found.squares.maxCoeff();
  if (!(found.squares.minCoeff() > -noise))
    throw InputError(
        "the mesh's rest is unstable, so there are no modes. Tilt it a little, or pin it from "
        "above.");
  for (double& square : found.squares) square = square > noise ? square : 0;
  return found;
}

}  // namespace swingmap
