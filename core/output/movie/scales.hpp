#pragma once

#include "core/output/movie/storyboard.hpp"

namespace swingmap {

/// One picture from which several frames of a zoom are resampled. It takes in all their views, and
/// is as fine as the finest of them.
struct ZoomScale {
  long first = 0;
  long end = 0;  ///< The frame after its last.
  Scene scene;
  /// The widths of its widest and narrowest frames.
  double widest = 0;
  double narrowest = 0;
  /// How far on in the list lies the scale that continues this one inward; 0 if none does.
  int inward = 0;
};

/// In order. There are some only where just the view changes, and where they save work.
std::vector<ZoomScale> scales_of(const Storyboard& board);

/// Null if the frame is computed by itself.
const ZoomScale* scale_at(std::span<const ZoomScale> scales, long frame);

}  // namespace swingmap
