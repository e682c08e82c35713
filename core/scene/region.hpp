#pragma once

#include <array>
#include <glm/vec2.hpp>

#include "core/base/big.hpp"
#include "core/base/field.hpp"

namespace swingmap {

inline glm::dvec2 as_vector(Cell cell) { return {cell.column, cell.row}; }
inline glm::dvec2 as_vector(Size size) { return {size.columns, size.rows}; }

/// A turn from a view's own axes to those of the plane of starts.
struct Rotation {
  double cos = 1;
  double sin = 0;

  [[nodiscard]] bool is_none() const { return *this == Rotation(); }
  [[nodiscard]] glm::dvec2 of(glm::dvec2 own) const;
  [[nodiscard]] std::array<Big, 2> of(const std::array<Big, 2>& own) const;
  /// The exact inverse of of(), though the cosine and sine are rounded.
  [[nodiscard]] std::array<Big, 2> undone(const std::array<Big, 2>& point) const;
  /// The spans of the upright box around a turned one.
  [[nodiscard]] glm::dvec2 bounds(glm::dvec2 span) const;
  bool operator==(const Rotation&) const = default;
};

/// A rectangle of the plane. Places in it are given as shares: (0, 0) is its top left corner and
/// (1, 1) its bottom right.
struct Region {
  std::array<Big, 2> centre{big(0), big(0)};
  glm::dvec2 span{1};  ///< Along its own axes.
  Rotation rotation = {};

  [[nodiscard]] std::array<Big, 2> at(glm::dvec2 share) const;
  [[nodiscard]] glm::dvec2 share_of(const std::array<Big, 2>& point) const;
  /// The same for a point that is this far from the centre.
  [[nodiscard]] glm::dvec2 share_of_offset(glm::dvec2 offset) const;
  /// In doubles, the point that is these shares of its spans to the right of the centre, and above.
  [[nodiscard]] glm::dvec2 off_centre(glm::dvec2 shares) const;
  [[nodiscard]] glm::dvec2 bounds() const { return rotation.bounds(span); }
  bool operator==(const Region&) const = default;
};

}  // namespace swingmap
