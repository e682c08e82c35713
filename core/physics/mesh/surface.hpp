#pragma once

#include <array>
#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

namespace swingmap {

/// The shape of a mesh at rest, in metres, with y up.
struct Surface {
  std::vector<glm::dvec3> points;
  std::vector<std::array<std::uint32_t, 3>> faces;
  std::vector<std::array<std::uint32_t, 2>> lines = {};  ///< Edges that need no face.

  /// Level, about the origin, and numbered row by row from the far left. Its squares are cut along
  /// each diagonal in turn, so that it has no grain.
  static Surface sheet(std::uint32_t columns, std::uint32_t rows, double width);
  /// An icosahedron with each edge cut into `parts`: 10·parts² + 2 points.
  static Surface ball(int parts, double diameter);

  /// Cuts a polygon into triangles that cover just it. A convex one becomes a fan.
  void add_face(std::vector<std::uint32_t> corners);

  bool operator==(const Surface&) const = default;
};

}  // namespace swingmap
