#pragma once

#include "core/physics/mesh/mesh.hpp"
#include "core/plan/domains/network.hpp"

namespace swingmap {

/// A mesh, whose points are one row of cells.
class MeshDomain final : public CoupledDomain {
 public:
  /// Throws InputError if it can't be built.
  explicit MeshDomain(const Scene& scene, const View& view);

  std::vector<double> start;  ///< The state of every point.

  [[nodiscard]] const Mesh& mesh() const { return *coupling.mesh; }
  [[nodiscard]] Values values_at(Cell cell) const override;
  [[nodiscard]] Constants constants_at(Cell /*cell*/) const override {
    return Constants(1 + bond_count);
  }
  /// It is lossy if its own damping outweighs that of RK4, whose drift then needs no watching.
  [[nodiscard]] StepDemands demands() const override;
  [[nodiscard]] bool is_blocky(bool /*single*/) const override { return false; }
  [[nodiscard]] double ringing() const override { return ringing_; }
  [[nodiscard]] bool same_pendulums(const Domain& other) const override;

 private:
  double ringing_;
};

}  // namespace swingmap
