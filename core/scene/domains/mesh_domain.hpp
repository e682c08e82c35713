#pragma once

#include "core/physics/mesh/mesh.hpp"
#include "core/scene/domains/network.hpp"

namespace swingmap {

/// The scene's mesh as it is made, before it is moved or tilted. Throws InputError.
Surface surface_of(const Scene& scene);
/// So that the mesh is dropped from a little above it.
void put_floor_below(Scene& scene, bool only_if_inside);

/// A mesh, whose points are one row of cells.
class MeshDomain final : public CoupledDomain {
 public:
  /// Throws InputError if it can't be built.
  explicit MeshDomain(const Scene& scene);

  std::vector<double> start;  ///< The state of every point.

  [[nodiscard]] const Mesh& mesh() const { return *coupling.mesh; }
  [[nodiscard]] Values values_at(Cell cell) const override;
  [[nodiscard]] Constants constants_at(Cell /*cell*/) const override {
    return Constants(1 + bond_count);
  }
  /// It is lossy if its own damping outweighs that of RK4, whose drift then needs no watching.
  [[nodiscard]] Pace pace(const Scene& scene) const override;
  [[nodiscard]] bool is_blocky(const Scene& /*scene*/, bool /*single*/) const override {
    return false;
  }
  [[nodiscard]] double ringing() const override { return ringing_; }
  [[nodiscard]] bool same_pendulums(const Domain& other) const override;

 private:
  double ringing_;
};

}  // namespace swingmap
