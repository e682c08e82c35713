#pragma once

#include <vector>

#include "core/output/draw/canvas.hpp"
#include "core/scene/view.hpp"

namespace swingmap {

/// The lines over a map that follow from start energy alone.
struct Overlays {
  /// Its ends are shares of the region.
  using Segment = std::array<Point, 2>;

  std::vector<Segment> energy_contours;
  std::vector<Segment> flip_boundary;
  double contour_spacing = 0;  ///< In joules.
};

/// Those that the scene asks for.
Overlays trace_overlays(const Scene& scene, const Region& region);
void draw_overlays(Canvas& canvas, Rect region, const Overlays& overlays);

}  // namespace swingmap
