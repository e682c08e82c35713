#include "tests/support/textbook.hpp"

#include <algorithm>
#include <numbers>

namespace swingmap::testing {

std::vector<Four> TextbookField::slope(const std::vector<Four>& states) const {
  const auto count = static_cast<int>(states.size());
  const int rows = count / columns;
  std::vector<Four> slopes;
  for (int i = 0; i < count; ++i) {
    double upper = 0;
    double lower = 0;
    for (const auto& [right, down] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
      const int x = i % columns + right;
      const int y = i / columns + down;
      const bool outside = (x < 0 || x >= columns || y < 0 || y >= rows) && edges != "periodic";
      if (outside && edges == "free") continue;
      const Four other =
          outside ? Four{} : states[(y + rows) % rows * columns + (x + columns) % columns];
      upper += stiffness * (other[0] - states[i][0]);
      lower += stiffness * (other[2] - states[i][2]);
    }
    // The mass matrix is [2, c; c, 1].
    const double c = std::cos(states[i][0] - states[i][2]);
    Four& own = slopes.emplace_back(Textbook().slope(states[i]));
    own[1] += (upper - c * lower) / (2 - c * c);
    own[3] += (2 * lower - c * upper) / (2 - c * c);
  }
  return slopes;
}

std::vector<Four> TextbookField::step(const std::vector<Four>& states, double h) const {
  const auto plus = [](std::vector<Four> sum, const std::vector<Four>& k, double by) {
    for (std::size_t i = 0; i < 4 * sum.size(); ++i) sum[i / 4][i % 4] += by * k[i / 4][i % 4];
    return sum;
  };
  const std::vector<Four> k1 = slope(states);
  const std::vector<Four> k2 = slope(plus(states, k1, h / 2));
  const std::vector<Four> k3 = slope(plus(states, k2, h / 2));
  const std::vector<Four> k4 = slope(plus(states, k3, h));
  return plus(plus(plus(plus(states, k1, h / 6), k2, h / 3), k3, h / 3), k4, h / 6);
}

double state_error(const double* state, const Four& truth) {
  double widest = 0;
  for (int i = 0; i < 4; ++i) {
    const double gap = state[i] - truth[i];
    if (!std::isfinite(gap)) return INFINITY;
    widest =
        std::max(widest, std::abs(i % 2 == 0 ? std::remainder(gap, 2 * std::numbers::pi) : gap));
  }
  return widest;
}

}  // namespace swingmap::testing
