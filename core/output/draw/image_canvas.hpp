#pragma once

#include <functional>

#include "core/output/draw/canvas.hpp"

namespace swingmap {

/// Lets `draw` paint over an opaque image, with text `em` pixels high. The image shows the part
/// of the canvas that starts at `corner`.
void draw_on(Image& image, float em, const std::function<void(Canvas&)>& draw,
             glm::ivec2 corner = {0, 0}, bool on_white = false);

/// The size of the font, as a share of the height of a line.
inline constexpr double letter_share = 0.82;

/// A sheet of paper, measured in pixels.
struct Page {
  glm::ivec2 size;
  float em;
  bool is_white;
  double dpi = 96;
};
inline Rgba paper_colour(bool is_white) { return is_white ? rgb(0xffffff) : ink::paper; }

/// The bytes of a PDF, or else an SVG, of what `draw` draws over `picture`, which fills `place`.
std::string vector_figure(const Page& page, bool as_pdf, const std::function<void(Canvas&)>& draw,
                          const Image& picture = {}, Rect place = {});

/// The height of text that fits `lines` times in a picture's shorter side, but at least `least`.
float text_size(glm::ivec2 picture, float lines, float least);

}  // namespace swingmap
