#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "core/graph/routine.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

/// A pendulum's place and its nudge, in the variables' units. On a Gate they are the gate's three
/// coordinates, and elsewhere a whole state and its tangent, filled out with zeros.
struct Phase {
  glm::dvec4 point{0};
  glm::dvec4 nudge{0};
};

/// A Poincaré section near a view. For a system with an energy it is a plane that lies square
/// across the flow, with the energy as one coordinate. For a driven one it is the start of each of
/// the drive's cycles, and that coordinate is 0. Starts from rest lie on it as they are.
class Gate {
 public:
  /// The coordinates' places. For starts from rest, `across` is a position and `aside` a speed.
  enum Axis { energy, across, aside };

  /// Empty unless the plan's pendulums can go by return maps. Nearby views get equal gates.
  static std::optional<Gate> of(const Plan& plan);

  ModelRef model;
  Kernel kernel;
  Constants constants;
  glm::dvec4 unit{1};
  glm::dvec4 origin{0};
  double period = 0;  ///< Of the drive, if there is one.
  double tick = 0;    ///< See View::tick().

  bool operator==(const Gate& other) const {
    return kernel == other.kernel && constants == other.constants && origin == other.origin;
  }

  [[nodiscard]] bool is_driven() const { return period > 0; }
  /// A start and its nudge.
  [[nodiscard]] Phase start_at(const Values& values) const;
  [[nodiscard]] glm::dvec4 flow_at(const glm::dvec4& state, double time) const;

  /// Its origin and then its normal.
  static constexpr std::size_t plane_size = 8;
  [[nodiscard]] std::array<double, plane_size> plane() const;
  /// How far a state is past that; or `far`, if it is too far from the origin to count.
  static constexpr double far = 6;
  template <class T>
  static T height_of(const Model& model, const T* plane, const T* state) {
    using namespace generic;
    T height = 0;
    T square = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      const bool is_angle = i < model.state_size && model.variables[i].is_angle();
      const T offset = is_angle ? wrapped(state[i] - plane[i]) : state[i] - plane[i];
      height = height + offset * plane[4 + i];
      square = square + offset * offset;
    }
    // It reaches one unit to each side.
    return if_positive(1 - (square - height * height), height, T(far));
  }
  /// The seconds until a state that is near the gate, at this time, is on it.
  [[nodiscard]] double time_to_reach(const glm::dvec4& state, double time) const;

  /// From a state on it to its coordinates, and back. They are empty where those don't hold.
  [[nodiscard]] std::optional<Phase> enter(const Phase& state, double time) const;
  [[nodiscard]] std::optional<Phase> leave(const Phase& place) const;
  /// Whether Gate::across is an angle that may go all the way round.
  [[nodiscard]] bool wraps() const { return wraps_; }
  /// A difference of coordinates, taken the short way round any angle.
  [[nodiscard]] glm::dvec3 shortest(glm::dvec3 offset) const {
    if (wraps_) offset[across] = wrapped(offset[across]);
    return offset;
  }

 private:
  struct Level {
    double energy;  ///< Above the origin's, as a distance there.
    glm::dvec4 gradient;
  };

  [[nodiscard]] bool lay_plane();
  [[nodiscard]] Level level_at(const glm::dvec4& state) const;
  [[nodiscard]] glm::dvec4 offset_of(const glm::dvec4& state) const;

  const Function* rates_ = nullptr;
  const Function* energy_ = nullptr;
  glm::dmat4 axes_{0};  ///< A unit vector for each Axis, and then the plane's normal.
  double base_energy_ = 0;
  double steepness_ = 1;
  bool wraps_ = false;
};

}  // namespace swingmap
