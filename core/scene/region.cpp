#include "core/scene/region.hpp"

#include <cmath>

namespace swingmap {

glm::dvec2 Rotation::of(glm::dvec2 own) const {
  if (is_none()) return own;
  return {std::fma(cos, own.x, -sin * own.y), std::fma(sin, own.x, cos * own.y)};
}

std::array<Big, 2> Rotation::of(const std::array<Big, 2>& own) const {
  return {own[0] * cos - own[1] * sin, own[0] * sin + own[1] * cos};
}

std::array<Big, 2> Rotation::undone(const std::array<Big, 2>& point) const {
  if (is_none()) return point;
  const Big square = big(cos) * cos + big(sin) * sin;
  return Rotation{cos, -sin}.of(std::array{point[0] / square, point[1] / square});
}

glm::dvec2 Rotation::bounds(glm::dvec2 span) const {
  return std::abs(cos) * span + std::abs(sin) * glm::dvec2(span.y, span.x);
}

std::array<Big, 2> Region::at(glm::dvec2 share) const {
  const glm::dvec2 offset = rotation.of(span * glm::dvec2(share.x - 0.5, 0.5 - share.y));
  return {centre[0] + offset.x, centre[1] + offset.y};
}

glm::dvec2 Region::share_of(const std::array<Big, 2>& point) const {
  return share_of_offset({(point[0] - centre[0]).to_double(), (point[1] - centre[1]).to_double()});
}

glm::dvec2 Region::share_of_offset(glm::dvec2 offset) const {
  const glm::dvec2 own = Rotation{rotation.cos, -rotation.sin}.of(offset) / span;
  return {0.5 + own.x, 0.5 - own.y};
}

glm::dvec2 Region::off_centre(glm::dvec2 shares) const {
  return glm::dvec2(centre[0].to_double(), centre[1].to_double()) + rotation.of(shares * span);
}

}  // namespace swingmap
