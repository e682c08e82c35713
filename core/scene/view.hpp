#pragma once

#include <array>
#include <glm/vec2.hpp>

#include "core/base/big.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// The values of the pendulum at a view's centre, from which all the others follow.
struct Centre {
  ModelRef model;
  std::array<std::size_t, 2> axes{};
  Values values;
  std::vector<std::size_t> following;  ///< The derived defaults that nobody set.

  std::optional<std::pair<std::size_t, double>> slice =
      {};  ///< The speed that is set, and the energy.
  /// False if no speed gives the centre its slice's energy; `values` then has 0 for it.
  bool exists = true;

  /// What is the same all over the plane, for comparing two views.
  [[nodiscard]] Values off_axes() const;
  /// The values with the axis variables at `point`. A speed that can't be set is NaN.
  [[nodiscard]] Values at(glm::dvec2 point) const;
  [[nodiscard]] glm::dvec2 point() const { return {values[axes[0]], values[axes[1]]}; }
};

Centre centre_of(const Scene& scene);
/// The centre's values. Throws InputError if it does not exist.
Values start_values(const Scene& scene);

/// A variable's value as typed, or its default.
Number value_of(const Scene& scene, std::size_t variable);
/// The same for the variable along an axis, which is the view's centre.
Number centre_along(const Scene& scene, std::size_t axis);
/// The span that shows all of an axis's natural range about the centre.
Number natural_span(const Scene& scene, std::size_t axis);
/// Width and height, with the defaults filled in.
std::array<Number, 2> spans_of(const Scene& scene);

/// Writes those into the scene, so that they no longer follow its centre or size.
void fix_spans(Scene& scene);

/// The model's natural time at the centre, in seconds, or 1 where it has none.
double natural_tick(const Scene& scene);
/// The scene's size, unless it is a chain or a volume.
Size cells_across(const Scene& scene);
/// A cell's width and height.
glm::dvec2 cell_spans(const Scene& scene);

/// Where each column's or row's pendulums start; for axis 2, each layer's of a volume.
struct CellStarts {
  CellStarts(const Scene& scene, std::size_t axis);
  Big operator[](int index) const { return middle + half_cell * (2 * index + 1 - count); }

  int count;
  Big middle;
  Big half_cell;
};

/// The axis variables of one cell's pendulum, with enough digits to launch that very one.
Assignments start_of(const Scene& scene, Cell cell, bool deep);

}  // namespace swingmap
