#pragma once

#include <functional>
#include <glm/vec3.hpp>
#include <vector>

#include "core/compute/laps/flight.hpp"

namespace swingmap {

/// A box in a gate's coordinates.
struct LapBox {
  glm::dvec3 middle;
  glm::dvec3 half;
};

/// Polynomials that take a box's pendulums back to the gate in one leap.
struct LapFit {
  LapBox box;
  /// What leap_graph() takes. It is empty if the box is too wild for polynomials.
  std::vector<double> numbers;
  double error = never;  ///< The worst miss of those that were followed, in the gate's coordinates.
  bool is_fair = false;  ///< It is near enough to be of some use.
  glm::bvec3 splits{true};  ///< The axes along which to halve the box, to do better.
};

/// How many numbers a fit has.
std::size_t lap_fit_size();

/// Follows records from the gate to their first crossing after the time `from`. Any that can't get
/// there by `to` is left where it is.
using LapFollower = std::function<void(std::span<LapRecord> records, double from, double to)>;

/// A point of a box, and the time after which it makes the return that is to be fitted.
struct LapGuide {
  glm::dvec3 point;
  double duration;
};

LapFit fit_lap(const Gate& gate, const LapBox& box, const LapGuide& guide,
               const LapFollower& follow);

/// What a leap makes of a pendulum. Its energy and its nudge's stay as they are.
template <class T>
struct Leap {
  static constexpr std::size_t size = 6;
  std::array<T, 2> point;  ///< Gate::across and Gate::aside.
  std::array<T, 2> nudge;
  T duration;
  T sum;  ///< What it adds to LapRecord::sum.
};

/// From a fit's numbers, and three coordinates each of a point and its nudge.
Leap<Expr> leap_graph(const Exprs& numbers, const Exprs& point, const Exprs& nudge);

}  // namespace swingmap
