#pragma once

#include "core/math/trig.hpp"

namespace swingmap {
namespace detail {

/// In powers of t²: 2·atan(t)/t, for t up to tan(π/8).
template <std::size_t Terms>
inline constexpr std::array<double, Terms> double_arc_series = [] {
  std::array<long double, 26> taylor{};
  for (std::size_t i = 0; i < taylor.size(); ++i) {
    taylor[i] = (i % 2 == 0 ? 2.0L : -2.0L) / static_cast<long double>(2 * i + 1);
  }
  return economised<Terms>(taylor, 0.1716L);
}();

}  // namespace detail

/// The angle in [−π, π] whose sine and cosine are in this ratio; `length` is their hypotenuse. The
/// error is a few units in the last place, and the result is exactly odd in the sine.
template <MachineNumber T>
T angle_of(const T& sin, const T& cos, const T& length) {
  const T rise = magnitude(sin);
  const T run = magnitude(cos);
  const T half_tan = smaller(rise, run) / (larger(rise, run) + length);
  constexpr std::size_t terms = is_single<T> ? 6 : 12;
  T angle = half_tan * horner<terms>(half_tan * half_tan, detail::double_arc_series<terms>);
  angle = if_positive(rise - run, T(pi / 2) - angle, angle);
  angle = if_positive(cos, angle, T(pi) - angle);
  return if_positive(sin, angle, -angle);
}

inline double angle_of(double sin, double cos, double /*length*/) { return std::atan2(sin, cos); }

/// Removes what rounding has added to a direction's length, which would otherwise be fed into a
/// spring at every step.
template <class T>
SinCos<T> on_unit_circle(const SinCos<T>& trig) {
  const T excess = T(0.5) * (trig.sin * trig.sin + (trig.cos * trig.cos - T(1.0)));
  return {trig.sin - excess * trig.sin, trig.cos - excess * trig.cos};
}

}  // namespace swingmap
