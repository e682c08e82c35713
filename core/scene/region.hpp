#pragma once

#include <array>
#include <glm/vec2.hpp>

#include "core/base/big.hpp"

namespace swingmap {

/// A rectangle of the plane. Places in it are given as shares: (0, 0) is its top left corner and
/// (1, 1) its bottom right.
struct Region {
  std::array<Big, 2> centre{big(0), big(0)};
  glm::dvec2 span{1};

  [[nodiscard]] std::array<Big, 2> at(glm::dvec2 share) const {
    return {centre[0] + span.x * (share.x - 0.5), centre[1] - span.y * (share.y - 0.5)};
  }
  [[nodiscard]] glm::dvec2 share_of(const std::array<Big, 2>& point) const {
    return {0.5 + (point[0] - centre[0]).to_double() / span.x,
            0.5 - (point[1] - centre[1]).to_double() / span.y};
  }
  bool operator==(const Region&) const = default;
};

}  // namespace swingmap
