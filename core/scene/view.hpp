#pragma once

#include <array>
#include <glm/vec2.hpp>

#include "core/base/big.hpp"
#include "core/scene/region.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// The values of the pendulum at a view's centre, from which all the others follow.
struct Centre {
  ModelRef model;
  std::array<std::size_t, 2> axes{};
  Values values;
  std::vector<std::size_t> following;  ///< The derived defaults that nobody set.

  /// The speed that is set, and the energy.
  std::optional<std::pair<std::size_t, double>> slice = {};
  /// False if no speed gives the centre its slice's energy; `values` then has 0 for it.
  bool exists = true;

  /// What is the same all over the plane, for comparing two views.
  [[nodiscard]] Values off_axes() const;
  /// The values with the axis variables at `point`. A speed that can't be set is NaN.
  [[nodiscard]] Values at(glm::dvec2 point) const;
  [[nodiscard]] glm::dvec2 point() const { return {values[axes[0]], values[axes[1]]}; }
  [[nodiscard]] const Variable& axis(std::size_t which) const {
    return model->variables[axes.at(which)];
  }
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

/// How many times its skew stretches the picture. Its view is so much lower than its `height`.
double stretch_of(const Scene& scene);

Region region_of(const Scene& scene);
/// The scene with no rotation or skew, and a view that holds all of its own.
Scene upright(Scene scene);
/// The scene, with the chaos faded just as it is in `other`, whose view may differ.
Scene faded_like(Scene scene, const Scene& other);
/// The scene with that view, and so many cells.
Scene viewing(Scene scene, const Region& region, Size size);

/// See View::tick().
double natural_tick(const Scene& scene);
/// Units::playing(), for a system that may be in any units.
double playing_unit(const Scene& given);
/// The time of a scene that names none, which is ten of those.
Number usual_time(const Scene& scene);
/// Whether the scene's centre is only where its model's defaults put it. That is usually at rest,
/// or on a line of symmetry, where the motion is like that from no other start.
bool has_default_start(const Scene& scene);
/// The scene's size, unless it is a chain, a mesh or a volume.
Size cells_across(const Scene& scene);

/// Where a scene's cells lie. A plan works this out once, for all that comes after it.
struct View : Centre {
  explicit View(const Scene& scene);

  std::array<Number, 2> spans;
  Region region;
  Size cells;
  glm::dvec2 cell;  ///< The width and height of each.
  int supersample;
  int fade_cells;
  /// For a volume: the variable that runs through its layers, and the middle of those.
  std::optional<std::size_t> layer_axis;
  Big layer_middle;
  Units units;

  /// The model's natural time here, in seconds, or 1 where it has none.
  [[nodiscard]] double tick() const;
  /// A variable's natural range. One that nobody gave follows the motion, if that is of quite
  /// another size.
  [[nodiscard]] double span_of(std::size_t variable) const;
  /// The logarithm of the angle between the starts that fading takes for neighbours. Along an axis
  /// that is not an angle, its natural range counts as a full turn.
  [[nodiscard]] double log_gap() const;
  /// An axis's values are rounded as if they were at least this large.
  [[nodiscard]] double least_magnitude(std::size_t which) const;

  [[nodiscard]] int count_along(std::size_t which) const {
    return which == 0 ? cells.columns : cells.rows;
  }
  [[nodiscard]] bool is_over_angles() const { return axis(0).is_angle() && axis(1).is_angle(); }

  /// Where a column or row lies along the view's own axes; for axis 2, a layer.
  [[nodiscard]] Big start(std::size_t which, int index) const;
  /// Where a cell's pendulum starts, in doubles.
  [[nodiscard]] glm::dvec2 point_of(Cell one) const;
  /// The values of the pendulum at a place along the view's own axes.
  [[nodiscard]] Values at_own(glm::dvec2 place) const { return at(region.rotation.of(place)); }
  /// The place nearest `point` that is a whole number of cells from the centre.
  [[nodiscard]] std::array<Big, 2> nearest_on_lattice(const std::array<Big, 2>& point) const;

  /// Whether its cells are at least this many units of float's, or else double's, rounding apart.
  /// Rounding adds up along a run, so a picture turns rough well before they are one apart.
  [[nodiscard]] bool resolves(bool single, double roundings) const;
  [[nodiscard]] bool suits_floats() const { return resolves(true, 32); }
  /// Whether doubles show it as well as deep precision would.
  [[nodiscard]] bool suits_doubles() const { return resolves(false, 65536); }

 private:
  std::vector<Big> half_cells_;
  std::array<Big, 2> own_centre_;
};

/// The axis variables of one cell's pendulum, with enough digits to launch that very one.
Assignments start_of(const Scene& scene, Cell cell, bool deep);

}  // namespace swingmap
