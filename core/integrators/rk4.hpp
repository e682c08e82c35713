#pragma once

#include "core/integrators/system.hpp"

namespace swingmap {

/// The classical fourth-order Runge–Kutta method (Kutta, 1901), with the position updates written
/// through the accelerations, which is the same method in fewer operations.
///
/// With `SmallTurns`, later stages get their sines by turning those of the first. That is valid
/// while every |ω·h| stays within small_turn.
template <bool SmallTurns>
struct Rk4 {
  /// Takes one step, leaving angles unwrapped, and returns the energy gained from damping and
  /// drive.
  template <class Equations, bool Lossy, class T, class K>
  static T step(StateOf<Equations, T> state, const ConstantsOf<Equations, K>& constants,
                Strides<K> strides) {
    const Stride<K>& whole = strides[0];
    const Stride<K>& half = strides[1];
    const auto first = stage_at<Equations>(state.data());
    const auto k1 = Equations::template rates<Lossy>(constants, first);
    const auto second = moved<Equations, true>(first, first, k1, half);
    const auto k2 = Equations::template rates<Lossy>(constants, second);
    const auto third = moved<Equations, true>(first, second, k2, half);
    const auto k3 = Equations::template rates<Lossy>(constants, third);
    const auto fourth = moved<Equations, false>(first, third, k3, whole);
    const auto k4 = Equations::template rates<Lossy>(constants, fourth);
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < Equations::coordinates; ++i) {
      const T middle = k2.acceleration[i] + k3.acceleration[i];
      const T early = k1.acceleration[i] + middle;
      state[2 * i] =
          first.position[i] + (whole.length * first.velocity[i] + whole.sixth_of_square * early);
      state[2 * i + 1] = first.velocity[i] + whole.sixth * (early + middle + k4.acceleration[i]);
    }
    if constexpr (!Lossy) return T(0.0);
    return whole.sixth * (k1.power + K(2.0) * (k2.power + k3.power) + k4.power);
  }

 private:
  /// `start` moved through one stride at the velocity of `guide` and the accelerations there.
  template <class Equations, bool Halved, class T, class K, std::size_t N>
  static Stage<T, N> moved(const Stage<T, N>& start, const Stage<T, N>& guide,
                           const Rates<T, N>& rates, const Stride<K>& stride) {
    Stage<T, N> stage;
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      stage.position[i] = start.position[i] + stride.length * guide.velocity[i];
      stage.velocity[i] = start.velocity[i] + stride.length * rates.acceleration[i];
      if (i >= Equations::angles) continue;
      if constexpr (SmallTurns) {
        stage.trig[i] =
            turned<Halved>(start.trig[i], guide.velocity[i], stride.turn, stage.position[i]);
      } else {
        stage.trig[i] = sin_cos(wrapped(stage.position[i]));
      }
    }
    return stage;
  }
};

}  // namespace swingmap
