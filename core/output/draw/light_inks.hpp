#pragma once

#include "core/output/draw/canvas.hpp"

namespace swingmap {

/// What light paper has in place of one of the inks. Other colours stay as they are.
Rgba on_light_paper(Rgba colour);
/// The same for a line or a word, which is darkened until it can be read.
Rgba legible_on_light_paper(Rgba colour);

}  // namespace swingmap
