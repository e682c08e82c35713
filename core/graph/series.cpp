#include "core/graph/series.hpp"

#include "core/base/big.hpp"

namespace swingmap {
namespace {

Big roomy(double value) { return {value, 128}; }

/// The coefficients of the Chebyshev polynomial Tₙ, moved so that its first zero is at x = 0 and
/// its last extreme at x = reach.
std::vector<Big> chebyshev_through_zero(std::size_t n, const Big& reach) {
  const Big offset = -cos(Big::pi(reach.precision()) / (2 * n));
  const Big slope = (1 - offset) / reach;
  std::vector<Big> before{roomy(1)};
  std::vector<Big> now{offset, slope};
  while (now.size() <= n) {
    before.resize(now.size() + 1, roomy(0));
    for (std::size_t i = 0; i < before.size(); ++i) {
      before[i] = -before[i];
      if (i < now.size()) before[i] += 2 * offset * now[i];
      if (i > 0) before[i] += 2 * slope * now[i - 1];
    }
    std::swap(before, now);
  }
  return now;
}

/// Shortens a power series to `terms` terms with nearly the least error on 0 ≤ x ≤ reach, by
/// Chebyshev economisation. The value at 0 is kept exactly.
std::vector<double> economised(std::vector<Big> series, std::size_t terms, const Big& reach) {
  for (std::size_t n = series.size() - 1; n >= terms; --n) {
    const std::vector<Big> chebyshev = chebyshev_through_zero(n, reach);
    const Big multiple = series[n] / chebyshev[n];
    for (std::size_t i = 1; i < n; ++i) series[i] -= multiple * chebyshev[i];
  }
  std::vector<double> kept(terms);
  for (std::size_t i = 0; i < terms; ++i) kept[i] = series[i].to_double();
  return kept;
}

std::vector<double> half_angle_series(std::size_t terms, int odd) {
  std::vector<Big> taylor{roomy(1)};
  for (int n = 2 + odd; n < 32; n += 2) taylor.push_back(-taylor.back() / (4 * n * (n - 1)));
  return economised(taylor, terms, roomy(9.88));
}

}  // namespace

std::vector<double> half_cosine_series(std::size_t terms) { return half_angle_series(terms, 0); }
std::vector<double> chord_series(std::size_t terms) { return half_angle_series(terms, 1); }

std::vector<double> double_arc_series(std::size_t terms) {
  std::vector<Big> taylor(26);
  for (std::size_t i = 0; i < taylor.size(); ++i) {
    taylor[i] = roomy(i % 2 == 0 ? 2 : -2) / (2 * i + 1);
  }
  return economised(taylor, terms, roomy(0.1716));
}

}  // namespace swingmap
