#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <type_traits>

#include "core/math/polynomial.hpp"
#include "core/math/scalar.hpp"

namespace swingmap {

template <class T>
struct SinCos {
  T sin;
  T cos;
};

/// Of the first angle less the second.
template <class T>
SinCos<T> difference(const SinCos<T>& a, const SinCos<T>& b) {
  return {a.sin * b.cos - a.cos * b.sin, a.cos * b.cos + a.sin * b.sin};
}

template <class T>
inline constexpr bool is_single = false;
template <MachineNumber T>
inline constexpr bool is_single<T> = std::is_same_v<typename T::Scalar, float>;

/// The same direction as an angle in [−π, π], give or take rounding.
template <class T>
T wrapped(const T& angle) {
  return angle - rounded(angle * T(1 / two_pi)) * T(two_pi);
}

/// The same, exactly, and for any size of angle.
inline double in_one_turn(double angle) {
  return std::abs(angle) <= pi ? angle : std::remainder(angle, two_pi);
}

namespace detail {

/// In powers of x²: cos(x/2) if `Odd` is 0, or 2·sin(x/2)/x if it is 1, for |x| up to just past π.
template <std::size_t Terms, int Odd>
inline constexpr std::array<double, Terms> half_angle_series = [] {
  std::array<long double, 16> taylor{1};
  for (std::size_t i = 1; i < taylor.size(); ++i) {
    const auto n = static_cast<long double>(2 * i + Odd);
    taylor[i] = -taylor[i - 1] / (4 * n * (n - 1));
  }
  return economised<Terms>(taylor, 9.88L);
}();

}  // namespace detail

/// For an angle in [−π, π]. The absolute error is under 3 units in the last place of 1, and the
/// sine is exactly odd, which mirror symmetry relies on.
template <MachineNumber T>
SinCos<T> sin_cos(const T& angle) {
  constexpr std::size_t terms = is_single<T> ? 5 : 9;
  const T square = angle * angle;
  const T chord = angle * horner<terms>(square, detail::half_angle_series<terms, 1>);
  const T half_cos = horner<terms>(square, detail::half_angle_series<terms, 0>);
  return {chord * half_cos, T(1.0) - T(0.5) * chord * chord};
}

inline SinCos<double> sin_cos(double angle) { return {std::sin(angle), std::cos(angle)}; }

/// The Taylor coefficients, in ω, of cos(hω) at even places and of sin(hω) at odd ones.
template <class K>
using TurnSeries = std::array<K, 10>;

template <class K>
TurnSeries<K> turn_series(const K& h) {
  TurnSeries<K> series;
  series[0] = K(1.0);
  series[1] = h;
  SWINGMAP_UNROLL
  for (std::size_t n = 2; n < series.size(); ++n) {
    series[n] = series[n - 2] * h * h / K(-static_cast<double>(n * (n - 1)));
  }
  return series;
}

/// The largest |hω|, in radians, at which turned() changes a step by no more than its rounding.
inline constexpr double small_turn = 0.125;

/// The sine and cosine of `angle`, given those of angle − hω: far cheaper than starting again.
/// `Halved` promises that |hω| is within half of small_turn, which saves a term.
template <bool Halved, class T>
SinCos<T> turned(const SinCos<T>& from, const T& omega, const TurnSeries<T>& series,
                 const T& /*angle*/) {
  constexpr std::size_t sin_terms = is_single<T> ? 2 : (Halved ? 4 : 5);
  constexpr std::size_t cos_terms = is_single<T> ? (Halved ? 2 : 3) : 5;
  const T square = omega * omega;
  const T sin = omega * horner<sin_terms, 1, 2>(square, series);
  const T cos = horner<cos_terms, 0, 2>(square, series);
  return {from.sin * cos + from.cos * sin, from.cos * cos - from.sin * sin};
}

}  // namespace swingmap
