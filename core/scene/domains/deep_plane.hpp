#pragma once

#include "core/scene/domains/domain.hpp"
#include "core/scene/domains/tile.hpp"

namespace swingmap {

/// A view too narrow for doubles, whose cells are told apart by their places on a tile.
class DeepPlane final : public Domain {
 public:
  /// Throws InputError for a view narrower than least_span.
  explicit DeepPlane(const Scene& scene);

  Tile tile;

  [[nodiscard]] bool is_blocky(const Scene& /*scene*/, bool /*single*/) const override {
    return false;
  }
  [[nodiscard]] double least_nudge(bool single) const override;
  [[nodiscard]] bool same_pendulums(const Domain& other) const override;

 private:
  Assignments off_axes_;  ///< The values that are the same for every cell, with all their digits.
};

}  // namespace swingmap
