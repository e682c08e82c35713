#pragma once

#include "core/scene/scene.hpp"

namespace swingmap {

/// Whether the scene's centre is only where its model's defaults put it. That is usually at rest,
/// or on a line of symmetry, where the motion is like that from no other start.
bool has_default_start(const Scene& scene);

/// The scene as one cell, at a start in its view that has nothing special about it, and that does
/// not soon run away if that can be helped.
Scene at_typical_start(const Scene& scene);

}  // namespace swingmap
