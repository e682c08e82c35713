#pragma once

#include "core/math/arc.hpp"

namespace swingmap {

/// A value with its derivative along one direction. Running a step on duals gives the exact tangent
/// of that step, for Lyapunov exponents and Newton's method.
template <class T>
struct Dual {
  T value;
  T slope;

  Dual() = default;
  // NOLINTNEXTLINE(modernize-pass-by-value): vector lanes gain nothing from a move
  Dual(const T& v, const T& s) : value(v), slope(s) {}
  explicit Dual(double constant) : value(constant), slope(0.0) {}

  static Dual speck() { return {swingmap::speck<T>(), T(0.0)}; }

  friend Dual operator-(const Dual& a) { return {-a.value, -a.slope}; }
  friend Dual operator+(const Dual& a, const Dual& b) {
    return {a.value + b.value, a.slope + b.slope};
  }
  friend Dual operator-(const Dual& a, const Dual& b) {
    return {a.value - b.value, a.slope - b.slope};
  }
  friend Dual operator*(const Dual& a, const Dual& b) {
    return {a.value * b.value, a.value * b.slope + a.slope * b.value};
  }
  friend Dual operator*(const T& k, const Dual& a) { return {k * a.value, k * a.slope}; }
  friend Dual operator+(const T& k, const Dual& a) { return {k + a.value, a.slope}; }
  friend Dual operator-(const T& k, const Dual& a) { return {k - a.value, -a.slope}; }
  friend Dual operator-(const Dual& a, const T& k) { return {a.value - k, a.slope}; }
  friend Dual operator/(const Dual& a, const Dual& b) { return a * (T(1.0) / b); }
  friend Dual operator/(const T& k, const Dual& a) {
    const T inverse = T(1.0) / a.value;
    const T quotient = k * inverse;
    return {quotient, -(quotient * inverse * a.slope)};
  }
};

template <class T>
Dual<T> wrapped(const Dual<T>& angle) {
  return {wrapped(angle.value), angle.slope};
}

template <class T>
Dual<T> root(const Dual<T>& a) {
  const T value = root(a.value);
  return {value, T(0.5) * a.slope / value};
}

template <class T>
Dual<T> larger(const Dual<T>& a, const Dual<T>& b) {
  return {larger(a.value, b.value), if_positive(b.value - a.value, b.slope, a.slope)};
}

template <class T>
Dual<T> angle_of(const Dual<T>& sin, const Dual<T>& cos, const Dual<T>& length) {
  return {angle_of(sin.value, cos.value, length.value),
          (cos.value * sin.slope - sin.value * cos.slope) / (length.value * length.value)};
}

template <class T>
SinCos<Dual<T>> with_slopes(const SinCos<T>& trig, const T& angle_slope) {
  return {{trig.sin, trig.cos * angle_slope}, {trig.cos, -(trig.sin * angle_slope)}};
}

template <class T>
SinCos<Dual<T>> sin_cos(const Dual<T>& angle) {
  return with_slopes(sin_cos(angle.value), angle.slope);
}

template <bool Halved, class T>
SinCos<Dual<T>> turned(const SinCos<Dual<T>>& from, const Dual<T>& omega,
                       const TurnSeries<T>& series, const Dual<T>& angle) {
  const SinCos<T> values{from.sin.value, from.cos.value};
  return with_slopes(turned<Halved>(values, omega.value, series, angle.value), angle.slope);
}

}  // namespace swingmap
