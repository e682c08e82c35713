#pragma once

#include "core/compute/linear/pendulum_rest.hpp"

namespace swingmap {

inline constexpr std::size_t most_points_for_modes = 1100;

/// Of a mesh, with x, y and z for each point in turn. It has no floor or sphere, and with no pins
/// no gravity either. Throws InputError if it is too large, or comes to no stable rest.
Linearised mesh_at_rest(const Scene& scene);

}  // namespace swingmap
