#pragma once

// What the integrators ask of a model's equations, a type with:
//   coordinates     how many (position, velocity) pairs the state has
//   angles          how many of those, from the first, are angles
//   constant_count  how many numbers the parameters boil down to
//   rates<Lossy>(constants, stage)  the accelerations; with Lossy false, damping is left out
// rates() may also be given a torque or force on each coordinate, which is how neighbours act.
// Equations that are singular in the state that users see name other equations, Inner, in place of
// rates(). Each step then runs on enter(state).inner, and leave() brings the state up to date.

#include <array>
#include <cstddef>
#include <span>
#include <type_traits>

#include "core/math/trig.hpp"

namespace swingmap {

/// Position then velocity of each coordinate: θ1, ω1, θ2, ω2.
template <class Equations, class T>
using StateOf = std::span<T, 2 * Equations::coordinates>;

template <class Equations, class K>
using ConstantsOf = std::array<K, Equations::constant_count>;

template <class Equations>
concept HasInner = requires {
  typename Equations::Inner;
};

struct NoForces {};
template <class Forces>
inline constexpr bool has_forces = !std::is_same_v<Forces, NoForces>;

/// A point at which the equations are evaluated.
template <class T, std::size_t Coordinates>
struct Stage {
  std::array<T, Coordinates> position;
  std::array<T, Coordinates> velocity;
  std::array<SinCos<T>, Coordinates> trig;  ///< Of the positions that are angles.
};

template <class T, std::size_t Coordinates>
struct Rates {
  std::array<T, Coordinates> acceleration;
  T power;  ///< Energy gained a second from damping and drive, in W.
};

/// The stage at `state`. Machine numbers need its angles wrapped.
template <class Equations, class T>
Stage<T, Equations::coordinates> stage_at(const T* state) {
  Stage<T, Equations::coordinates> stage;
  SWINGMAP_UNROLL
  for (std::size_t i = 0; i < Equations::coordinates; ++i) {
    stage.position[i] = state[2 * i];
    stage.velocity[i] = state[2 * i + 1];
    if (i < Equations::angles) stage.trig[i] = sin_cos(stage.position[i]);
  }
  return stage;
}

/// A step length with the multiples of it that the integrators use, worked out once for many steps.
template <class K>
struct Stride {
  K length;
  K sixth;
  K sixth_of_square;
  TurnSeries<K> turn;

  Stride() = default;
  explicit Stride(const K& h)
      : length(h), sixth(h / K(6.0)), sixth_of_square(h * sixth), turn(turn_series(h)) {}
};

/// A stride and its half.
template <class K>
using Strides = std::span<const Stride<K>, 2>;

}  // namespace swingmap
