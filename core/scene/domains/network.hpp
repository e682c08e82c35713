#pragma once

#include <vector>

#include "core/physics/coupled/coupling.hpp"
#include "core/scene/view.hpp"

namespace swingmap {

inline constexpr std::size_t most_sites = std::size_t{2048} * 2048;

/// Whether a scene's cells are joined to one another: a chain, a lattice, or coupled pendulums.
bool is_coupled(const Scene& scene);

/// One of the model's lists as given, or else its default, repeated to `count` if that is one
/// number.
std::vector<double> list_of(const Scene& scene, std::string_view name, std::size_t count = 1);
/// The same, or an InputError unless it has `count` numbers; `rule` says why it should.
std::vector<double> list_of(const Scene& scene, std::string_view name, std::size_t count,
                            std::string_view rule);

/// The repeating cell of a lattice, or of an endless chain. Its lists run row by row.
struct UnitCell {
  /// Throws InputError if the lists don't fit together.
  explicit UnitCell(const Scene& scene);

  Size size;
  std::vector<double> masses;
  std::vector<double> across;  ///< From each mass to the next on its right.
  std::vector<double> down;
};

/// The sites and springs of a coupled scene.
class Network {
 public:
  /// Throws InputError if it can't be built or stepped.
  explicit Network(const Scene& scene);

  Coupling coupling;

  /// `values` are those of the model's variables at that cell.
  void put_start(const Values& values, Cell cell, double* state) const;
  /// The model's constants, and then the bonds.
  void put_constants(const Values& values, Cell cell, double* constants) const;

  struct Rates {
    double springs = 0;  ///< rad/s of the fastest vibration that the springs allow.
    double pace = 0;     ///< The rate for a step to follow, with all else that acts on a mass.
  };
  [[nodiscard]] Rates fastest(const Centre& centre) const;

 private:
  [[nodiscard]] double mass_at(Cell cell) const;
  [[nodiscard]] double stiffness_at(Cell cell, std::size_t side) const;

  const Model* model_;
  Edges edges_;
  double torsion_;
  std::optional<UnitCell> unit_;
  // A chain's:
  std::vector<double> masses_;
  std::vector<double> springs_;
  std::vector<double> dampers_;
  std::vector<double> starts_;
  double pulley_mass_ = 0;  ///< What the pulley adds to the first mass's inertia.
};

}  // namespace swingmap
