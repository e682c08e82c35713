#pragma once

#include <span>

#include "core/compute/runs/sounding.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// Computes a few hundred cells of each scene's map on the CPU, at the end of its timeline, and
/// says how all their values together lie against the colours. The answer depends on neither size
/// nor engine. There is none for a map that is not coloured along a range, or for a coupled field.
std::optional<Spread> spread_of(std::span<const Scene> scenes);

/// That of a survival map whose timeline ends at `time`. It always has a fitted range.
Spread shore_spread(const Sounding& sounding, double time);

/// The scene with its own.
Scene with_spread(Scene scene);

/// The range that holds nearly all of the view's values at the end of its timeline, if they differ.
std::optional<std::array<Number, 2>> range_in_view(const Scene& scene);

}  // namespace swingmap
