#pragma once

#include "core/scene/scene.hpp"

namespace swingmap {

/// The scene with colours that spread its view over the whole palette: by its range if it has one,
/// and otherwise by repeating the palette.
Scene with_full_contrast(Scene scene);

}  // namespace swingmap
