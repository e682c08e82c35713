#pragma once

#include <boost/container/static_vector.hpp>
#include <glm/geometric.hpp>

#include "core/output/draw/canvas.hpp"

namespace swingmap {

/// The corners of a spring with up to 16 bends, each `half_width` from its axis.
inline auto zigzag(Point from, Point to, int bends, float half_width) {
  const Point along = to - from;
  const Point across = half_width * Point(-along.y, along.x) / std::max(glm::length(along), 1e-3F);
  boost::container::static_vector<Point, 20> corners{from, from + 0.12F * along};
  for (int i = 0; i < bends; ++i) {
    const float share = 0.12F + 0.7F * (static_cast<float>(i) + 0.5F) / static_cast<float>(bends);
    corners.push_back(from + share * along + (i % 2 == 0 ? across : -across));
  }
  corners.insert(corners.end(), {from + 0.82F * along, to});
  return corners;
}

}  // namespace swingmap
