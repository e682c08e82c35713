#pragma once

#include "core/physics/systems/system_text.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// The same scene, with its built-in pendulum written out as a typed system. Throws InputError for
/// anything but separate pendulums.
Scene as_equations(const Scene& scene);

/// A short system to start from.
Scene first_system();

/// The scene with an edited system. A value that was set stays, unless its default has changed.
void set_system(Scene& scene, const SystemText& text);

}  // namespace swingmap
