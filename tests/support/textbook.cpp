#include "tests/support/textbook.hpp"

#include <algorithm>
#include <numbers>

namespace swingmap::testing {

Four Textbook::run(Four state, double time, double dt) const {
  for (int step = 0; step * dt < time - 1e-12; ++step) {
    const double h = std::min(dt, time - step * dt);
    const auto moved = [&](const Four& k, double by) {
      return Four{state[0] + by * k[0], state[1] + by * k[1], state[2] + by * k[2],
                  state[3] + by * k[3]};
    };
    const Four k1 = slope(state);
    const Four k2 = slope(moved(k1, h / 2));
    const Four k3 = slope(moved(k2, h / 2));
    const Four k4 = slope(moved(k3, h));
    for (int i = 0; i < 4; ++i) state[i] += h / 6 * (k1[i] + 2 * k2[i] + 2 * k3[i] + k4[i]);
  }
  return state;
}

double state_error(const double* state, const Four& truth) {
  double widest = 0;
  for (int i = 0; i < 4; ++i) {
    const double gap = state[i] - truth[i];
    if (std::isnan(gap)) return INFINITY;
    widest =
        std::max(widest, std::abs(i % 2 == 0 ? std::remainder(gap, 2 * std::numbers::pi) : gap));
  }
  return widest;
}

}  // namespace swingmap::testing
