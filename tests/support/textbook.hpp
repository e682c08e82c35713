#pragma once

// The double pendulum as textbooks give it, sharing no code with core/, as independent truth.

#include <array>
#include <cmath>
#include <string>
#include <vector>

namespace swingmap::testing {

using Four = std::array<double, 4>;

template <class T>
struct TextbookOf {
  using State = std::array<T, 4>;

  T m1 = 1;
  T m2 = 1;
  T l1 = 1;
  T l2 = 1;
  T g = 9.81;

  [[nodiscard]] State slope(const State& s) const {
    using std::sin, std::cos;
    const auto& [t1, w1, t2, w2] = s;
    const T sine = sin(t1 - t2);
    const T cosine = cos(t1 - t2);
    const T below = 2 * m1 + m2 - m2 * cos(2 * t1 - 2 * t2);
    return {w1,
            (-g * (2 * m1 + m2) * sin(t1) - m2 * g * sin(t1 - 2 * t2) -
             2 * sine * m2 * (w2 * w2 * l2 + w1 * w1 * l1 * cosine)) /
                (l1 * below),
            w2,
            2 * sine *
                (w1 * w1 * l1 * (m1 + m2) + g * (m1 + m2) * cos(t1) + w2 * w2 * l2 * m2 * cosine) /
                (l2 * below)};
  }

  /// Classical RK4.
  [[nodiscard]] State step(State state, const T& h) const {
    const auto moved = [&](const State& k, const T& by) {
      return State{state[0] + by * k[0], state[1] + by * k[1], state[2] + by * k[2],
                   state[3] + by * k[3]};
    };
    const State k1 = slope(state);
    const State k2 = slope(moved(k1, h / 2));
    const State k3 = slope(moved(k2, h / 2));
    const State k4 = slope(moved(k3, h));
    for (int i = 0; i < 4; ++i) state[i] += h / 6 * (k1[i] + 2 * k2[i] + 2 * k3[i] + k4[i]);
    return state;
  }

  /// With a last short step to land on `time`.
  [[nodiscard]] State run(State state, double time, double dt) const {
    for (int i = 0; i * dt < time - 1e-12; ++i) state = step(state, std::fmin(dt, time - i * dt));
    return state;
  }
};

using Textbook = TextbookOf<double>;

/// Default pendulums in rows, each arm joined to its four neighbours' by torsion springs.
struct TextbookField {
  int columns;
  double stiffness;
  std::string edges;

  [[nodiscard]] std::vector<Four> slope(const std::vector<Four>& states) const;
  /// Classical RK4 on the whole field as one system.
  [[nodiscard]] std::vector<Four> step(const std::vector<Four>& states, double h) const;
};

/// The widest difference, with angles taken the short way round.
double state_error(const double* state, const Four& truth);

}  // namespace swingmap::testing
