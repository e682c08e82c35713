#pragma once

#include <vector>

#include "core/scene/view.hpp"

namespace swingmap {

/// The narrowest view. Its cells, and offsets within it, still fit a double's exponent.
inline constexpr double least_span = 1e-300;

/// The rectangle about a deep view that is surveyed at full precision. Its size and middle lie on
/// a coarse binary lattice, so nearby views share a tile, and yet it follows from the view alone.
/// Places in it run from −1 to 1.
struct Tile {
  Rotation rotation;
  std::array<Big, 2> middle;  ///< Along the view's own axes.
  glm::dvec2 reach;           ///< Half its span: from 1 to 1,024 times the view's whole span.

  explicit Tile(const Region& view);

  /// The start at a place.
  [[nodiscard]] std::array<Big, 2> at(glm::dvec2 place) const;
  /// The place of a View::start().
  [[nodiscard]] double place_of(const Big& start, std::size_t axis) const;
  /// The bits that tell its places apart, with ample to spare for rounding.
  [[nodiscard]] mpfr_prec_t bits() const;
  bool operator==(const Tile&) const = default;
};

}  // namespace swingmap
