#pragma once

#include "core/compute/orbits/satellites.hpp"

namespace swingmap {

// Choosing where to go among islands and their satellites. The scenes here must have no
// island_obstacle().

/// A dive goes through so many generations of satellites, if it can.
inline constexpr std::size_t dive_generations = 6;

AngleBox box_of(const Scene& scene);
/// The scene with a part of the plane in view, on the survival map.
Scene shore_view(Scene scene, const AngleBox& box);

/// The island with the finest shore in the scene's view. If there is none, it looks ever further
/// about it, up to `reach` radians across.
std::optional<Bud> nearest_shore(const Scene& scene, double reach = two_pi,
                                 const Progress& progress = ignore_progress);

/// The satellite that a view has been zoomed in on, if any.
const Bud* satellite_in(const AngleBox& view, std::span<const Bud> satellites);

/// The satellite that is best to dive to; null if all are slivers, or too deep for doubles.
const Bud* next_to_dive_to(std::span<const Bud> satellites);

/// The view's own island or satellite, or else the nearest, and then dive_generations below it,
/// or as many as there are. Throws Failure if there is no island.
std::vector<Bud> dive_from(const Scene& scene, const Progress& progress = ignore_progress);

/// Whether all of a few pendulums from the view soon turn chaotic, so that it holds only stripes.
bool is_open_chaos(const Scene& scene);

}  // namespace swingmap
