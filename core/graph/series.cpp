#include "core/graph/series.hpp"

#include "core/base/big.hpp"

namespace swingmap {
namespace {

Big roomy(double value) { return {value, 128}; }

/// Shortens a power series to `terms` terms with nearly the least error on 0 ≤ x ≤ reach, by
/// Chebyshev economisation. The value at 0 is kept exactly.
std::vector<double> economised(std::vector<Big> series, std::size_t terms, const Big& reach) {
  const std::size_t length = series.size();
  // Row n holds the coefficients of the Chebyshev polynomial Tₙ(2x/reach − 1).
  std::vector chebyshev(length, std::vector(length, roomy(0)));
  chebyshev[0][0] = roomy(1);
  chebyshev[1][0] = roomy(-1);
  chebyshev[1][1] = 2 / reach;
  for (std::size_t n = 2; n < length; ++n) {
    for (std::size_t i = 0; i <= n; ++i) {
      chebyshev[n][i] = -2 * chebyshev[n - 1][i] - chebyshev[n - 2][i];
      if (i > 0) chebyshev[n][i] += 4 / reach * chebyshev[n - 1][i - 1];
    }
  }
  // Subtracting multiples of x·Tₙ₋₁ leaves the constant term alone.
  for (std::size_t n = length - 1; n >= terms; --n) {
    const Big multiple = series[n] / chebyshev[n - 1][n - 1];
    for (std::size_t i = 0; i < n; ++i) series[i + 1] -= multiple * chebyshev[n - 1][i];
  }
  std::vector<double> kept(terms);
  for (std::size_t i = 0; i < terms; ++i) kept[i] = series[i].toDouble();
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
