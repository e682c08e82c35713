#pragma once

#include "core/scene/scene.hpp"

namespace swingmap {

/// The scene as one cell, at a start in its view that has nothing special about it, and that does
/// not soon run away if that can be helped.
Scene at_typical_start(const Scene& scene);

}  // namespace swingmap
