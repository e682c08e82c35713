#pragma once

#include <string>
#include <string_view>

#include "core/physics/mesh/surface.hpp"

namespace swingmap {

inline constexpr std::size_t most_mesh_points = 5000;
inline constexpr std::size_t most_mesh_faces = 12000;

/// The faces and lines of a Wavefront OBJ file. Vertices at one place become one point, and those
/// that nothing uses are dropped; the rest keep their order. Throws InputError.
Surface surface_of_obj(const std::string& text);

std::string obj_text_of(const Surface& surface);

}  // namespace swingmap
