#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "core/base/angles.hpp"

namespace swingmap {

// Coefficients in powers of x², with nearly the least error that so many terms allow. They are
// worked out in MPFR, so every machine gets the same ones.

/// Of cos(x/2), for |x| up to just past π.
std::vector<double> half_cosine_series(std::size_t terms);
/// Of 2·sin(x/2)/x, likewise.
std::vector<double> chord_series(std::size_t terms);
/// Of 2·atan(x)/x, for x up to tan(π/8).
std::vector<double> double_arc_series(std::size_t terms);

template <class T, class Coefficients>
T horner(const T& x, const Coefficients& coefficients) {
  T sum = 0;
  for (std::size_t i = coefficients.size(); i-- > 0;) sum = sum * x + coefficients[i];
  return sum;
}

/// For y from 1/√2 to √2, by the series of 2·atanh((y − 1)/(y + 1)) up to an odd `last_power`.
template <class T>
T log_near_one(const T& y, int last_power) {
  const T ratio = (y - 1) / (y + 1);
  T sum = 0;
  for (int power = last_power; power > 0; power -= 2) sum = sum * (ratio * ratio) + 2.0 / power;
  return ratio * sum;
}

/// How near a sine has to be: to a float's last place, within 1e-11, or to a double's last place.
enum class Sines : std::size_t { single, rough, full };

/// For an angle in [−π, π].
template <class T>
SinCos<T> by_half_angle(const T& angle, Sines sines) {
  static const std::array chords{chord_series(5), chord_series(7), chord_series(9)};
  static const std::array half_cosines{half_cosine_series(5), half_cosine_series(7),
                                       half_cosine_series(9)};
  const T square = angle * angle;
  const T chord = angle * horner(square, chords[static_cast<std::size_t>(sines)]);
  const T half_cos = horner(square, half_cosines[static_cast<std::size_t>(sines)]);
  return {chord * half_cos, (half_cos + half_cos) * half_cos - 1};
}

}  // namespace swingmap
