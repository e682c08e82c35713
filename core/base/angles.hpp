#pragma once

#include <cmath>
#include <numbers>

namespace swingmap {

inline constexpr double pi = std::numbers::pi;
inline constexpr double two_pi = 2 * pi;

template <class T>
struct SinCos {
  T sin;
  T cos;
};

/// The same direction as an angle in [−π, π], give or take rounding.
inline double wrapped(double angle) {
  return angle - std::nearbyint(angle * (1 / two_pi)) * two_pi;
}

/// The same, exactly, and for any size of angle.
inline double in_one_turn(double angle) {
  return std::abs(angle) <= pi ? angle : std::remainder(angle, two_pi);
}

/// The share of a turn after so many golden steps, which never fall in with any grid.
inline double golden_share(std::size_t steps) {
  return std::fmod(0.6180339887498949 * static_cast<double>(steps), 1);
}

}  // namespace swingmap
