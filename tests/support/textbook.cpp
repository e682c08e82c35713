#include "tests/support/textbook.hpp"

#include <algorithm>
#include <numbers>

namespace swingmap::testing {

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
