#pragma once

// The double pendulum as textbooks give it, sharing no code with core/, as independent truth.

#include <array>
#include <cmath>

namespace swingmap::testing {

using Four = std::array<double, 4>;

struct Textbook {
  double m1 = 1;
  double m2 = 1;
  double l1 = 1;
  double l2 = 1;
  double g = 9.81;

  [[nodiscard]] Four slope(const Four& s) const {
    const auto& [t1, w1, t2, w2] = s;
    const double sine = std::sin(t1 - t2);
    const double cosine = std::cos(t1 - t2);
    const double below = 2 * m1 + m2 - m2 * std::cos(2 * t1 - 2 * t2);
    return {
        w1,
        (-g * (2 * m1 + m2) * std::sin(t1) - m2 * g * std::sin(t1 - 2 * t2) -
         2 * sine * m2 * (w2 * w2 * l2 + w1 * w1 * l1 * cosine)) /
            (l1 * below),
        w2,
        2 * sine *
            (w1 * w1 * l1 * (m1 + m2) + g * (m1 + m2) * std::cos(t1) + w2 * w2 * l2 * m2 * cosine) /
            (l2 * below)};
  }

  /// Classical RK4, with a last short step to land on `time`.
  [[nodiscard]] Four run(Four state, double time, double dt) const;
};

/// The widest difference, with angles taken the short way round.
double state_error(const double* state, const Four& truth);

}  // namespace swingmap::testing
