#pragma once

#include "core/output/colour/colouring.hpp"
#include "core/output/draw/canvas.hpp"
#include "core/scene/view.hpp"

namespace swingmap {

/// The room, in lines of text, that draw_axes() needs to the left of the map, above and below.
inline constexpr float axes_left = 4.4F;
inline constexpr float axes_top = 1.9F;
inline constexpr float axes_bottom = 3.0F;

/// Ticks and titles for a map that shows `region`: around it, or over its edges if `inside`.
void draw_axes(Canvas& canvas, Rect map, const Scene& scene, const Region& region, bool inside);

/// In lines of text.
Point key_size(const Colouring& colouring);
/// A bar of colours grows to `height` pixels.
void draw_key(Canvas& canvas, Point top_left, const Scene& scene, const Colouring& colouring,
              float height = 0);

}  // namespace swingmap
