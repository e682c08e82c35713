#pragma once

#include <vector>

#include "core/physics/coupled/coupling.hpp"
#include "core/plan/domains/domain.hpp"
#include "core/scene/masses.hpp"

namespace swingmap {

inline constexpr std::size_t most_sites = std::size_t{2048} * 2048;

/// Cells that are stepped as a whole.
class CoupledDomain : public Domain {
 public:
  /// Throws InputError if the scene asks what no such domain can do.
  explicit CoupledDomain(const Scene& scene, const View& view);

  Coupling coupling;

  /// In rad/s: the fastest vibration that the springs allow.
  [[nodiscard]] virtual double ringing() const = 0;
  void check_step(const Number& dt) const override;
};

/// The sites and springs of a chain, a lattice or coupled pendulums.
class Network final : public CoupledDomain {
 public:
  /// Throws InputError if it can't be built or stepped.
  explicit Network(const Scene& scene, const View& view);

  /// With each site's own start.
  [[nodiscard]] Values values_at(Cell cell) const override;
  /// The model's constants, and then the bonds.
  [[nodiscard]] Constants constants_at(Cell cell) const override;
  [[nodiscard]] StepDemands demands() const override;
  [[nodiscard]] bool is_blocky(bool single) const override;
  [[nodiscard]] double ringing() const override { return fastest().springs; }
  [[nodiscard]] bool same_pendulums(const Domain& other) const override;

 private:
  struct Rates {
    double springs = 0;    ///< rad/s of the fastest vibration that the springs allow.
    double frequency = 0;  ///< The rate for a step to follow, with all else that acts on a mass.
  };
  [[nodiscard]] Rates fastest() const;
  void put_masses_constants(Cell cell, double* constants) const;
  [[nodiscard]] double mass_at(Cell cell) const;
  [[nodiscard]] double stiffness_at(Cell cell, std::size_t side) const;

  ModelRef model_;
  Edges edges_;
  double torsion_;
  decltype(Scene::lists) lists_;
  std::optional<UnitCell> unit_;
  // A chain's:
  std::vector<double> masses_;
  std::vector<double> springs_;
  std::vector<double> dampers_;
  std::vector<double> starts_;
  double pulley_mass_ = 0;  ///< What the pulley adds to the first mass's inertia.
};

}  // namespace swingmap
