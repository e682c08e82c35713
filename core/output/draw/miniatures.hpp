#pragma once

#include "core/output/colour/colouring.hpp"
#include "core/scene/plan.hpp"

namespace swingmap {

/// From this many pixels across, a cell of a state map is drawn as a pendulum.
inline constexpr int least_miniature = 12;

/// Paints each cell of a state map that falls on `image` as a small pendulum in its colour. The
/// field's top left corner is at the pixel `origin`, and `cell` is a cell's size in pixels.
/// A field that is only part of the plan's starts at the cell `corner`.
void paint_miniatures(const Plan& plan, const Field& field, const Colouring& colouring,
                      glm::dvec2 origin, glm::dvec2 cell, Image& image, Cell corner = {});

}  // namespace swingmap
