#pragma once

#include "core/scene/look/rgba.hpp"
#include "core/scene/region.hpp"

namespace swingmap {

/// Lays a finer picture of some region over one of `view`. Each pixel takes the mean, in light, of
/// what it covers. Below an `opacity` of 1, the finer one also thins out toward its edges.
void lay_over(Image& picture, const Region& view, const Image& finer, const Region& region,
              double opacity);

}  // namespace swingmap
