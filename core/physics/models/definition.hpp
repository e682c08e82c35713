#pragma once

// A built-in model is written as a type derived from ModelDefaults, from which model_list.cpp makes
// a Model. It has:
//   Equations          with the counts `coordinates` and `constant_count`, the functions
//                      of Dynamics, and is_lossy, bounds and energy (of doubles or Expr)
//   name, title, summary
//   variables          its state, in (position, speed) pairs, and then its parameters
//   constants(values)  for the equations, of doubles, Big or Expr; empty if it can't exist
//   links(values, state), of doubles or Expr, unless it is point masses whose parameters m1, …
//                      come just before l1, …; or arms(values, state), if it is no pendulum
//   derived(variable, values), if any default follows other values
// It may hide any of the defaults below.

#include <glm/geometric.hpp>
#include <limits>

#include "core/graph/generic.hpp"
#include "core/physics/models/model.hpp"

namespace swingmap {

struct ModelDefaults {
  static constexpr ArmStyle arm_style = ArmStyle::string;
  static constexpr Layout layout = Layout::pendulum;
  static constexpr std::array<Variable, 0> lists{};
  static constexpr bool symmetric = true;
  static constexpr std::size_t hidden_state = 0;
  static constexpr std::array<std::string_view, 2> axes{"theta1", "theta2"};

  /// How much further than at the start its arms may reach, in metres.
  static double stretch(const Values& /*values*/) { return 0; }
  static std::optional<glm::dvec2> source(const Values& /*values*/) { return std::nullopt; }
};

/// The variables that several models share.
namespace common {
// clang-format off
inline constexpr Variable theta1{"theta1", "θ₁", "rad", Quantity::angle, "0", two_pi, "Start angle of the upper arm, anticlockwise from hanging down"};
inline constexpr Variable omega1{"omega1", "ω₁", "rad/s", Quantity::speed, "0", 20, "Start speed of the upper arm"};
inline constexpr Variable theta2{"theta2", "θ₂", "rad", Quantity::angle, "0", two_pi, "Start angle of the second arm, anticlockwise from hanging down"};
inline constexpr Variable omega2{"omega2", "ω₂", "rad/s", Quantity::speed, "0", 20, "Start speed of the second arm"};
inline constexpr Variable m1{"m1", "m₁", "kg", Quantity::positive, "1", 2, "Upper mass"};
inline constexpr Variable m2{"m2", "m₂", "kg", Quantity::positive, "1", 2, "Second mass"};
inline constexpr Variable l1{"l1", "l₁", "m", Quantity::positive, "1", 2, "Length of the upper arm"};
inline constexpr Variable l2{"l2", "l₂", "m", Quantity::positive, "1", 2, "Length of the second arm"};
inline constexpr Variable g{"g", "g", "m/s²", Quantity::any, "9.81", 20, "Gravity"};
inline constexpr Variable b{"b", "b", "kg/s", Quantity::non_negative, "0", 1, "Drag: a force −b·v on each mass", Bearing::decay};
inline constexpr Variable friction1{"friction1", "friction₁", "N·m·s", Quantity::non_negative, "0", 1, "Torque at the pivot against the upper arm's speed", Bearing::decay};
inline constexpr Variable friction2{"friction2", "friction₂", "N·m·s", Quantity::non_negative, "0", 1, "Torque at the elbow against the arms' relative speed", Bearing::decay};
// clang-format on

inline constexpr std::array two_starts{theta1, omega1, theta2, omega2};
inline constexpr std::array two_bobs{m1, m2, l1, l2};
inline constexpr std::array losses{b, friction1, friction2};
}  // namespace common

/// One whose default is a formula of other values.
constexpr Variable following(Variable variable) {
  variable.derived = true;
  return variable;
}

template <std::size_t... Sizes>
constexpr auto end_to_end(const std::array<Variable, Sizes>&... tables) {
  std::array<Variable, (Sizes + ...)> all{};
  auto next = all.begin();
  ((next = std::copy(tables.begin(), tables.end(), next)), ...);
  return all;
}

template <class T>
struct Link {
  T length;
  T centre = 0;  ///< Joint to centre of mass.
  T mass = 0;
};

template <class T>
using Links = boost::container::small_vector<Link<T>, 4>;

/// The number type of Constants or Exprs.
template <class Numbers>
using NumberOf = typename Numbers::value_type;

/// The direction of an arm, with y up.
template <class T>
generic::Vector<T> pointing(const T& angle) {
  using namespace generic;
  return {sin(angle), -cos(angle)};
}

/// The velocity of the end of an arm about its joint.
template <class T>
generic::Vector<T> swing_velocity(const T& length, const T& angle, const T& omega) {
  const auto [x, y] = pointing(angle);
  return length * omega * generic::Vector<T>{-y, x};
}

}  // namespace swingmap
