#pragma once

#include <functional>

#include "core/output/draw/canvas.hpp"

namespace swingmap {

/// Lets `draw` paint over an opaque image, with text `em` pixels high. The image shows the part
/// of the canvas that starts at `corner`.
void draw_on(Image& image, float em, const std::function<void(Canvas&)>& draw,
             glm::ivec2 corner = {0, 0});

/// The height of text that fits `lines` times in a picture's shorter side, but at least `least`.
float text_size(glm::ivec2 picture, float lines, float least);

}  // namespace swingmap
