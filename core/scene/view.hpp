#pragma once

#include <array>
#include <bitset>
#include <glm/vec2.hpp>

#include "core/scene/scene.hpp"

namespace swingmap {

/// The values of the pendulum at a view's centre, from which all the others follow.
struct Centre {
  const Model* model = nullptr;
  std::array<std::size_t, 2> axes{};
  Values values{};
  std::bitset<most_variables> following;  ///< Derived defaults that nobody set.

  /// The values with the axis variables at `point`.
  [[nodiscard]] Values at(glm::dvec2 point) const;
  [[nodiscard]] glm::dvec2 point() const { return {values[axes[0]], values[axes[1]]}; }
};

Centre centre_of(const Scene& scene);
/// A variable's value as typed, or its default.
Number value_of(const Scene& scene, std::size_t variable);
/// The span that shows all of an axis's natural range about the centre.
Number natural_span(const Scene& scene, std::size_t axis);
/// Width and height, with the defaults filled in.
std::array<Number, 2> spans_of(const Scene& scene);

/// Writes those into the scene, so that they no longer follow its centre or size.
void fix_spans(Scene& scene);

/// Where each column's or row's pendulums start, rounded once from the exact value.
std::vector<double> cell_starts(const Scene& scene, std::size_t axis);

}  // namespace swingmap
