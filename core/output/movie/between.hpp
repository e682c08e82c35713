#pragma once

#include "core/scene/scene.hpp"

namespace swingmap {

/// `look` with all that a movie can move taken from `pose`: its view, time, values and range. Both
/// must have the same model and axes. In another shape, the view keeps its width and its cells'
/// shape.
Scene posed(Scene look, const Scene& pose);

/// Whether two poses of one scene start the same pendulums.
bool same_cells(const Scene& a, const Scene& b);

/// The pose at `share` of the way from one to another, 0 to 1. Spans change by a steady factor, and
/// everything else by a steady amount, but for the centre, which keeps the narrower view in sight.
Scene between(const Scene& from, const Scene& to, double share);

/// The names of the scene's variables and lists, and then of the settings that can move.
std::vector<std::string> movable_names(const Scene& scene);
/// Sets one of those from text. Throws InputError.
void move_to(Scene& scene, std::string_view typed, std::string_view text);

}  // namespace swingmap
