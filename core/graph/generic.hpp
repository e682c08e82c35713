#pragma once

// For maths that is written once, as a template, and runs both on the host's doubles and in a
// graph. With `using namespace generic`, it can call these and Expr's own functions alike.

#include <cmath>
#include <cstdint>

#include "core/graph/expr.hpp"
#include "core/graph/portable.hpp"

namespace swingmap::generic {

using portable::cos, portable::sin;
using std::abs, std::sqrt;

inline double if_positive(double test, double then, double otherwise) {
  return test > 0 ? then : otherwise;
}
inline double min(double a, double b) { return a < b ? a : b; }
inline double max(double a, double b) { return a > b ? a : b; }

/// For |x| under 2⁶³. Without SSE4, std::floor is a slow call.
inline double floor(double x) {
  const auto whole = static_cast<double>(static_cast<std::int64_t>(x));
  return whole > x ? whole - 1 : whole;
}

inline double angle_of(double rise, double run, double /*length*/) { return std::atan2(rise, run); }

/// NaN gives `low`.
template <class T>
T clamp(const T& x, double low, double high) {
  return min(max(x, T(low)), T(high));
}

template <class T>
T mix(const T& from, const T& to, const T& share) {
  return from + (to - from) * share;
}

/// A point or a vector in a plane.
template <class T>
struct Vector {
  T x = 0;
  T y = 0;

  friend Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y}; }
  friend Vector operator-(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y}; }
  friend Vector operator*(const T& by, const Vector& a) { return {by * a.x, by * a.y}; }
  friend T dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y; }
};

}  // namespace swingmap::generic
