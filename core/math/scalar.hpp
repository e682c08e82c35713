#pragma once

// The maths is written once over a number type T: double, SIMD lanes, Dual, Wide or Traced. T
// converts from double, has + - * /, and has the functions below. It has no comparisons, so nothing
// branches.

#include <algorithm>
#include <cmath>
#include <numbers>

namespace swingmap {

inline constexpr double pi = std::numbers::pi;
inline constexpr double two_pi = 2 * pi;

inline double magnitude(double x) { return std::abs(x); }
inline double root(double x) { return std::sqrt(x); }
inline double larger(double a, double b) { return std::max(a, b); }
inline double smaller(double a, double b) { return std::min(a, b); }
/// The nearest whole number, ties to even.
inline double rounded(double x) { return std::nearbyint(x); }
/// `otherwise` is also the answer when `test` is NaN.
inline double if_positive(double test, double then, double otherwise) {
  return test > 0 ? then : otherwise;
}

/// A positive number whose reciprocal is finite, but that is lost beside any ordinary one.
template <class T>
T speck() {
  if constexpr (requires { T::speck(); }) return T::speck();
  return T(1e-30);
}

/// A number type that stands for machine floats or doubles, named by T::Scalar. Its sines are our
/// own polynomials, the same on every CPU and driver.
template <class T>
concept MachineNumber = requires {
  typename T::Scalar;
};

}  // namespace swingmap
