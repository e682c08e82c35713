#pragma once

#include "core/physics/mesh/surface.hpp"
#include "core/scene/scene.hpp"

// What a scene says of its chain, lattice or mesh.
namespace swingmap {

inline constexpr double deepest_start = 1e-3;  ///< In metres, inside the floor or the sphere.

/// Whether a scene's cells are joined: a chain, a lattice, a mesh, or coupled pendulums.
bool is_coupled(const Scene& scene);

/// One of the model's lists as given, or else its default; a lone default is repeated to `count`.
std::vector<double> list_of(const Scene& scene, std::string_view name, std::size_t count = 1);
/// The same, or an InputError unless it has `count` numbers; `rule` says why it should.
std::vector<double> list_of(const Scene& scene, std::string_view name, std::size_t count,
                            std::string_view rule);

/// A variable that counts something. Throws InputError unless it is whole and within the limits.
int whole_value(const Scene& scene, std::size_t variable, std::size_t least, std::size_t most);

/// Whether it is a chain whose last mass is joined to its first.
bool is_ring(const Scene& scene);
/// A chain's "springs" or "dampers": one before each mass, and one after the last. In a ring that
/// is also the first.
std::vector<double> links_of(const Scene& scene, std::string_view name);

/// The repeating cell of a lattice, or of an endless chain. Its lists run row by row.
struct UnitCell {
  /// Throws InputError if the lists don't fit together.
  explicit UnitCell(const Scene& scene);

  Size size;
  std::vector<double> masses;
  std::vector<double> across;  ///< From each mass to the next on its right.
  std::vector<double> down;
};

/// The scene's mesh as it is made, before it is moved or tilted. Throws InputError.
Surface surface_of(const Scene& scene);
/// So that the mesh is dropped from a little above it.
void put_floor_below(Scene& scene, bool only_if_inside);

}  // namespace swingmap
