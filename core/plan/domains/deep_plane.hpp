#pragma once

#include "core/plan/domains/domain.hpp"
#include "core/plan/domains/tile.hpp"

namespace swingmap {

/// A view too narrow for doubles, whose cells are told apart by their places on a tile.
class DeepPlane final : public Domain {
 public:
  /// Throws InputError for a view narrower than least_span.
  explicit DeepPlane(const Scene& scene, const View& view);

  Tile tile;

  [[nodiscard]] bool is_blocky(bool /*single*/) const override { return false; }
  [[nodiscard]] double least_nudge(bool single) const override;
  [[nodiscard]] bool same_pendulums(const Domain& other) const override;

 private:
  Assignments off_axes_;  ///< The values that are the same for every cell, with all their digits.
};

}  // namespace swingmap
