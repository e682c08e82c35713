#pragma once

#include <array>
#include <cstddef>

#include "core/math/unroll.hpp"

namespace swingmap {

/// The sum of coefficients[First + Stride·i]·xⁱ over `Terms` values of i, by Horner's rule.
template <std::size_t Terms, std::size_t First = 0, std::size_t Stride = 1, class T, class Table>
T horner(const T& x, const Table& coefficients) {
  T sum = T(coefficients[First + Stride * (Terms - 1)]);
  SWINGMAP_UNROLL
  for (std::size_t i = 2; i <= Terms; ++i) {
    sum = sum * x + T(coefficients[First + Stride * (Terms - i)]);
  }
  return sum;
}

/// Shortens a power series to `Terms` terms with nearly the least error on 0 ≤ x ≤ reach, by
/// Chebyshev economisation. The value at 0 is kept exactly.
template <std::size_t Terms, std::size_t Length>
constexpr std::array<double, Terms> economised(std::array<long double, Length> series,
                                               long double reach) {
  // Row n holds the coefficients of the Chebyshev polynomial Tₙ(2x/reach − 1).
  std::array<std::array<long double, Length>, Length> chebyshev{};
  chebyshev[0][0] = 1;
  chebyshev[1][0] = -1;
  chebyshev[1][1] = 2 / reach;
  for (std::size_t n = 2; n < Length; ++n) {
    for (std::size_t i = 0; i <= n; ++i) {
      const long double raised = i > 0 ? 4 / reach * chebyshev[n - 1][i - 1] : 0;
      chebyshev[n][i] = raised - 2 * chebyshev[n - 1][i] - chebyshev[n - 2][i];
    }
  }
  // Subtracting multiples of x·Tₙ₋₁ leaves the constant term alone.
  for (std::size_t n = Length - 1; n >= Terms; --n) {
    const long double multiple = series[n] / chebyshev[n - 1][n - 1];
    for (std::size_t i = 0; i < n; ++i) series[i + 1] -= multiple * chebyshev[n - 1][i];
  }
  std::array<double, Terms> kept{};
  for (std::size_t i = 0; i < Terms; ++i) kept[i] = static_cast<double>(series[i]);
  return kept;
}

}  // namespace swingmap
