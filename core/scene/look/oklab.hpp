#pragma once

#include <glm/vec3.hpp>

#include "core/scene/look/rgba.hpp"

namespace swingmap {

/// (L, a, b) in Björn Ottosson's Oklab, where equal distances look about equally different.
using Oklab = glm::vec3;

/// Hue in radians.
Oklab oklch(float lightness, float chroma, float hue);
Oklab to_oklab(Rgba colour);
/// Colours that sRGB can't show are clipped, which keeps gradients continuous.
Rgba from_oklab(Oklab colour);

/// Light intensities from 0 to 1, in which averaging is right.
glm::vec3 to_linear(Rgba colour);
Rgba from_linear(glm::vec3 light);

}  // namespace swingmap
