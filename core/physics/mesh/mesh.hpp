#pragma once

#include <optional>
#include <span>

#include "core/physics/mesh/surface.hpp"

namespace swingmap {

/// Equal masses at a surface's points, with a spring along each edge and a hinge between each two
/// faces. A state holds x, vx, y, vy, z and vz for each point in turn.
class Mesh {
 public:
  using Points = std::vector<glm::dvec3>;

  /// In SI units. mesh_model.hpp says what each means.
  struct Physics {
    double mass;
    double stiffness;
    double tension;
    double bending;
    double damping;
    double drag;
    double pressure;
    double firmness;
    double gravity;
    std::optional<double> floor;
    double sphere;
    double friction;
    double hardness;
  };

  /// Throws InputError for a surface that can't be built so.
  Mesh(Surface its_surface, Physics its_physics, std::vector<std::uint32_t> its_pinned);

  Surface surface;
  Physics physics;
  std::vector<std::uint32_t> pinned;

  /// Part 0 of a state is its places, and part 1 its velocities.
  static Points part_of(std::span<const double> state, std::size_t part);
  static void put_part(const Points& points, std::size_t part, std::span<double> state);

  void accelerate(const Points& places, const Points& velocities, Points& accelerations) const;
  /// By classical RK4.
  void step(std::span<double> state, double h, int count) const;
  [[nodiscard]] double energy(std::span<const double> state) const;

  /// In rad/s, a bound on its fastest vibration near its start, or on the rate of its damping.
  [[nodiscard]] double fastest_rate() const;
  /// In 1/s, about how fast that vibration dies away.
  [[nodiscard]] double fastest_decay() const;
  /// How far a place lies inside the floor or the sphere; 0 or less if it is outside both.
  [[nodiscard]] double depth_at(glm::dvec3 place) const;

 private:
  struct Spring {
    std::array<std::uint32_t, 2> ends;
    double length;
  };
  struct Hinge {
    std::array<std::uint32_t, 4> points;  ///< The edge's ends, and then the two faces' far corners.
    glm::dvec2 rest;                      ///< The cosine and sine of its fold.
  };
  struct Contact {
    glm::dvec3 outward;
    double depth;
  };

  [[nodiscard]] std::array<Contact, 2> contacts_at(glm::dvec3 place) const;
  [[nodiscard]] double volume_of(const Points& places) const;
  /// The logarithm of the volume at rest over the volume now.
  [[nodiscard]] double squeeze_of(const Points& places) const;
  [[nodiscard]] double point_mass() const {
    return physics.mass / static_cast<double>(surface.points.size());
  }

  std::vector<Spring> springs_;
  std::vector<Hinge> hinges_;
  double volume_ = 0;  ///< At rest; negative if the faces look inward.
};

}  // namespace swingmap
