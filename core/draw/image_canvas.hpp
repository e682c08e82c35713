#pragma once

#include <functional>

#include "core/draw/canvas.hpp"

namespace swingmap {

/// Lets `draw` paint over an opaque image, with text `em` pixels high.
void draw_on(Image& image, float em, const std::function<void(Canvas&)>& draw);

}  // namespace swingmap
