#pragma once

#include "core/integrators/dop853_tableau.hpp"
#include "core/integrators/system.hpp"

namespace swingmap {
namespace dop853 {

/// A row of the tableau for x″ = f, where stage velocities can be eliminated:
/// v = v₀ + h·Σ velocity[j]·fⱼ and x = x₀ + h·(node·v₀ + h·Σ position[j]·fⱼ).
struct Row {
  double node = 0;
  std::array<double, stages> velocity{};
  std::array<double, stages> position{};
};

inline constexpr std::array<Row, stages + 1> rows = [] {
  std::array<Row, stages + 1> result{};
  for (std::size_t s = 0; s <= stages; ++s) {
    long double node = 0;
    for (std::size_t j = 0; j < s; ++j) {
      long double twice = 0;
      for (std::size_t m = 0; m < s; ++m) twice += tableau[s][m] * tableau[m][j];
      node += tableau[s][j];
      result[s].velocity[j] = static_cast<double>(tableau[s][j]);
      // The order conditions make several of these vanish, which rounding would hide.
      result[s].position[j] = twice * twice < 1e-30L ? 0 : static_cast<double>(twice);
    }
    result[s].node = static_cast<double>(node);
  }
  return result;
}();

}  // namespace dop853

/// The eighth-order method of Dormand and Prince at a fixed step. See Rk4 for what step() does.
struct Dop853 {
  template <class Equations, bool Lossy, class T, class K>
  static T step(StateOf<Equations, T> state, const ConstantsOf<Equations, K>& constants,
                Strides<K> strides) {
    constexpr std::size_t n = Equations::coordinates;
    const K& h = strides[0].length;
    std::array<Rates<T, n>, dop853::stages> slopes;
    std::array<T, 2 * n> point;
    for (std::size_t s = 0; s <= dop853::stages; ++s) {
      reach<0>(s, point, state.data(), slopes, h);
      if (s == dop853::stages) break;
      SWINGMAP_UNROLL
      for (std::size_t i = 0; i < Equations::angles; ++i) point[2 * i] = wrapped(point[2 * i]);
      slopes[s] = Equations::template rates<Lossy>(constants, stage_at<Equations>(point.data()));
    }
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < 2 * n; ++i) state[i] = point[i];
    T power(0.0);
    for (std::size_t j = 0; Lossy && j < dop853::stages; ++j) {
      power = power + K(dop853::rows.back().velocity[j]) * slopes[j].power;
    }
    return h * power;
  }

 private:
  /// Sets `point` to the state at stage s. Each stage gets code of its own, free of the tableau's
  /// zeros, while the far longer equations are compiled only once, in the caller's loop.
  template <std::size_t S, class T, class K, std::size_t N>
  static void reach(std::size_t s, std::array<T, 2 * N>& point, const T* start,
                    const std::array<Rates<T, N>, dop853::stages>& slopes, const K& h) {
    if constexpr (S < dop853::stages) {
      if (s != S) return reach<S + 1>(s, point, start, slopes, h);
    }
    constexpr const dop853::Row& row = dop853::rows[S];
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      point[2 * i] = start[2 * i];
      point[2 * i + 1] = start[2 * i + 1];
      if constexpr (S > 0) {
        T kick = K(row.velocity[0]) * slopes[0].acceleration[i];
        T drift = K(row.position[0]) * slopes[0].acceleration[i];
        SWINGMAP_UNROLL
        for (std::size_t j = 1; j < S; ++j) {
          if (row.velocity[j] != 0) kick = kick + K(row.velocity[j]) * slopes[j].acceleration[i];
          if (row.position[j] != 0) drift = drift + K(row.position[j]) * slopes[j].acceleration[i];
        }
        point[2 * i] = point[2 * i] + h * (K(row.node) * start[2 * i + 1] + h * drift);
        point[2 * i + 1] = point[2 * i + 1] + h * kick;
      }
    }
  }
};

}  // namespace swingmap
