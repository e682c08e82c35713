#pragma once

#include <boost/container/static_vector.hpp>
#include <glm/geometric.hpp>

#include "core/output/draw/canvas.hpp"

namespace swingmap {

/// The corners of a spring with up to 16 bends: the share of the way along it, and which side of
/// its axis, as −1, 0 or 1.
inline auto zigzag_shape(int bends) {
  boost::container::static_vector<Point, 20> corners{{0, 0}, {0.12F, 0}};
  for (int i = 0; i < bends; ++i) {
    corners.emplace_back(0.12F + 0.7F * (static_cast<float>(i) + 0.5F) / static_cast<float>(bends),
                         i % 2 == 0 ? 1 : -1);
  }
  corners.insert(corners.end(), {{0.82F, 0}, {1, 0}});
  return corners;
}

/// The same between two points, with each bend `half_width` from the axis.
inline void draw_zigzag(Canvas& canvas, Point from, Point to, int bends, float half_width,
                        Rgba colour, float line) {
  const Point along = to - from;
  const Point across = half_width * Point(-along.y, along.x) / std::max(glm::length(along), 1e-3F);
  auto corners = zigzag_shape(bends);
  for (Point& corner : corners) corner = from + corner.x * along + corner.y * across;
  canvas.polyline({corners.data(), corners.size()}, colour, line);
}

}  // namespace swingmap
