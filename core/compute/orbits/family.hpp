#pragma once

#include <functional>
#include <vector>

#include "core/compute/orbits/shooter.hpp"

namespace swingmap {

/// Walks along families of orbits, in a view whose cells are `cell` radians across.
struct FamilyWalker {
  const Shooter& shooter;
  double cell;
  /// Whether an orbit is in view and short enough.
  std::function<bool(const Orbit&)> wanted;

  /// The care that a first look needs: a rough orbit can lie outside a narrow view.
  [[nodiscard]] Shooter::Care first_care() const {
    constexpr double least_rough_cell = 3e-4;  // Smaller cells would show a rough orbit's error.
    return cell < least_rough_cell ? Shooter::Care::fine : Shooter::Care::rough;
  }
  /// A fine, stable orbit of the same family within a few cells of a rough one, if there is one.
  /// Stable stretches can be far shorter than a cell.
  [[nodiscard]] std::optional<Orbit> stable_near(Orbit orbit) const;
  /// The whole stable stretch through `seed`, in order, with neighbours under a cell apart.
  [[nodiscard]] std::vector<Orbit> stretch_through(const Orbit& seed) const;
  /// The stable orbit of `orbit`'s stretch that is locally nearest `point`.
  [[nodiscard]] Orbit nearest_to(glm::dvec2 point, Orbit orbit) const;

 private:
  [[nodiscard]] std::vector<Orbit> walk(const Orbit& seed, double direction) const;
};

}  // namespace swingmap
