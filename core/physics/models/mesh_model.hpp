#pragma once

#include "core/physics/models/mass_models.hpp"

namespace swingmap {

/// A mesh's variables. Its cells are its points, whose forces are in core/physics/mesh/mesh.hpp.
struct MeshModel {
  enum Index : std::size_t {
    across = 8,
    down,
    width,
    tilt,
    squash,
    spin,
    mass,
    stiffness,
    tension,
    bending,
    damping,
    drag,
    pressure,
    firmness,
    g,
    has_floor,
    floor_y,
    sphere,
    friction,
    hardness
  };
  // clang-format off
  static constexpr std::array<Variable, hardness + 1> variables{{
      {"x", "x", "m", Quantity::offset, "0", 2, "Where it starts, to the right"},
      {"vx", "vx", "m/s", Quantity::offset, "0", 10, "Its start speed, to the right"},
      {"y", "y", "m", Quantity::offset, "0", 3, "Where it starts, upward"},
      {"vy", "vy", "m/s", Quantity::offset, "0", 10, "Its start speed, upward"},
      {"z", "z", "m", Quantity::offset, "0", 2, "Where it starts, toward the front"},
      {"vz", "vz", "m/s", Quantity::offset, "0", 10, "Its start speed, toward the front"},
      MassDefaults::column,
      MassDefaults::row,
      {"across", "points across", "points", Quantity::positive, "16", 64, "Points along a sheet's width; a ball has about so many round its girth"},
      following({"down", "points down", "points", Quantity::positive, "across", 64, "Points along a sheet's other side"}),
      {"span", "size", "m", Quantity::positive, "1", 1, "A sheet's width, or a ball's diameter"},
      {"tilt", "tilt", "rad", Quantity::angle, "0", two_pi, "How far it is turned about x; at 90deg a sheet's first row is on top"},
      {"squash", "squashed to", "", Quantity::positive, "1", 0.4, "Its height at the start, as a share of that at rest; it keeps its volume", Bearing::motion},
      {"spin", "spin", "rad/s", Quantity::offset, "0", 20, "How fast it turns about the upright at the start", Bearing::motion},
      {"mass", "mass", "kg", Quantity::positive, "0.2", 1, "The whole mass, which the points share equally"},
      {"stiffness", "stiffness", "N/m", Quantity::positive, "30", 40, "Of the spring along each edge"},
      {"tension", "tension", "", Quantity::non_negative, "0", 1, "The share, up to 1, by which each spring is shorter than its edge"},
      {"bending", "bending", "N·m", Quantity::non_negative, "1e-4", 2e-3, "The torque for each radian of a small fold between two faces"},
      {"damping", "damping", "kg/s", Quantity::non_negative, "0.01", 0.1, "Of a damper beside each spring", Bearing::response},
      {"drag", "air drag", "1/s", Quantity::non_negative, "0", 4, "The rate at which the air slows each point", Bearing::response},
      {"pressure", "pressure", "Pa", Quantity::non_negative, "0", 400, "Inside a closed surface, at its first volume"},
      {"firmness", "firmness", "", Quantity::positive, "1", 10, "Pressure goes as the volume to minus this power: 1 for a gas, and 20 or more for a liquid", Bearing::body, "pressure"},
      common::g,
      {"floor", "floor", "0 or 1", Quantity::non_negative, "1", 1, "With 1, there is a floor", Bearing::motion},
      {"floor_y", "floor's height", "m", Quantity::offset, "-0.7", 4, "The floor's height", Bearing::motion, "floor"},
      {"sphere", "sphere", "m", Quantity::non_negative, "0", 1, "The radius of a fixed sphere at the origin", Bearing::motion},
      {"friction", "friction", "", Quantity::non_negative, "0.5", 2, "Coulomb's coefficient, on the floor and the sphere", Bearing::motion, "floor sphere"},
      {"hardness", "hardness", "rad/s", Quantity::positive, "200", 200, "The frequency at which a point bounces on those", Bearing::motion, "floor sphere"},
  }};
  static constexpr std::array<Variable, 1> lists{{
      {"pinned", "pinned", "", Quantity::non_negative, "0", 0, "The numbers, from 1, of the points that are held still; 0 for none"},
  }};
  // clang-format on
};

}  // namespace swingmap
