#pragma once

#include <vector>

#include "core/physics/coupled/coupling.hpp"
#include "core/scene/domains/domain.hpp"

namespace swingmap {

inline constexpr std::size_t most_sites = std::size_t{2048} * 2048;

/// Whether a scene's cells are joined: a chain, a lattice, a mesh, or coupled pendulums.
bool is_coupled(const Scene& scene);

/// One of the model's lists as given, or else its default, repeated to `count` if that is one
/// number.
std::vector<double> list_of(const Scene& scene, std::string_view name, std::size_t count = 1);
/// The same, or an InputError unless it has `count` numbers; `rule` says why it should.
std::vector<double> list_of(const Scene& scene, std::string_view name, std::size_t count,
                            std::string_view rule);

/// A variable that counts something. Throws InputError unless it is whole and within the limits.
int whole_value(const Scene& scene, std::size_t variable, std::size_t least, std::size_t most);

/// Whether it is a chain whose last mass is joined to its first.
bool is_ring(const Scene& scene);
/// A chain's "springs" or "dampers": one before each mass, and one after the last. In a ring that
/// is also the first.
std::vector<double> links_of(const Scene& scene, std::string_view name);

/// The repeating cell of a lattice, or of an endless chain. Its lists run row by row.
struct UnitCell {
  /// Throws InputError if the lists don't fit together.
  explicit UnitCell(const Scene& scene);

  Size size;
  std::vector<double> masses;
  std::vector<double> across;  ///< From each mass to the next on its right.
  std::vector<double> down;
};

/// Cells that are stepped as a whole.
class CoupledDomain : public Domain {
 public:
  /// Throws InputError if the scene asks what no such domain can do.
  explicit CoupledDomain(const Scene& scene);

  Coupling coupling;

  /// In rad/s: the fastest vibration that the springs allow.
  [[nodiscard]] virtual double ringing() const = 0;
  void check_step(const Number& dt) const override;
};

/// The sites and springs of a chain, a lattice or coupled pendulums.
class Network final : public CoupledDomain {
 public:
  /// Throws InputError if it can't be built or stepped.
  explicit Network(const Scene& scene);

  /// With each site's own start.
  [[nodiscard]] Values values_at(Cell cell) const override;
  /// The model's constants, and then the bonds.
  [[nodiscard]] Constants constants_at(Cell cell) const override;
  [[nodiscard]] Pace pace(const Scene& scene) const override;
  [[nodiscard]] bool is_blocky(const Scene& scene, bool single) const override;
  [[nodiscard]] double ringing() const override { return fastest().springs; }
  [[nodiscard]] bool same_pendulums(const Domain& other) const override;

 private:
  struct Rates {
    double springs = 0;  ///< rad/s of the fastest vibration that the springs allow.
    double pace = 0;     ///< The rate for a step to follow, with all else that acts on a mass.
  };
  [[nodiscard]] Rates fastest() const;
  void check_pendulums() const;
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
