#pragma once

#include <glm/vec2.hpp>
#include "core/base/progress.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// The same view, cheap to compute and with no margins, in about this many pixels. A coupled field
/// keeps its cells.
Scene shrunk(Scene scene, glm::ivec2 pixels);

/// A small picture of the scene, in a second or a few. One that starts at time 0 is shown a little
/// later. It is empty if it would take much longer. Throws InputError.
Image thumbnail_of(Scene scene, glm::ivec2 pixels, const Progress& progress = ignore_progress);

}  // namespace swingmap
