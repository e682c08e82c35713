#pragma once

#include "core/output/colour/resident_map.hpp"
#include "core/output/formats/picture_writer.hpp"

namespace swingmap {

/// Gives every piece of a picture's sampling to a sink.
using PieceSource = std::function<void(const PictureSink&)>;

/// The pendulums behind a picture of the plan. Throws InputError if it can't be drawn.
Sampling sampling_of(const Plan& plan);
/// The size of the scene's picture, with any margins.
glm::ivec2 pixels_of(const Scene& scene, const View& view);
/// Throws InputError if a picture's longer side is past `limit`; `remedy` ends the message.
void check_pixels(glm::ivec2 pixels, int limit, std::string_view remedy);

/// The scene's map in colour, with its supersampling, cell size, overlays and axes. A volume is
/// seen from its scene's direction, in a picture of the scene's size. `afterwards` is told of
/// what is left once the source has ended.
void draw_picture(const Scene& scene, const Sampling& sampling, const PieceSource& source,
                  PictureWriter& writer, const Progress& afterwards = ignore_progress);
/// Roughly that part's share of the time.
double share_afterwards(const Plan& plan);
Image draw_image(const Scene& scene, const Sampling& sampling, const PieceSource& source);
Image draw_image(const Plan& plan, Engine& engine, const Progress& progress = ignore_progress);

/// A PDF, or else an SVG: the same picture, with its axes and key as lines and letters.
std::string vector_picture(const Scene& scene, const Sampling& sampling, const PieceSource& source,
                           bool as_pdf);
/// From values that are already known, with no supersampling.
Image image_of(Scene scene, const Field& field);
/// From the colours of a flat map's cells.
Image image_of(const Scene& scene, const Image& cells);

}  // namespace swingmap
