#include "core/compute/linear/big_matrix.hpp"

#include <cmath>
#include <tuple>

namespace swingmap {
namespace {

/// What counts as 0 beside the matrix's entries, with a sixth of their digits spared for rounding.
Big negligible_in(const BigMatrix& a) {
  Big size(0, a[0][0].precision());
  for (const BigVector& row : a) {
    for (const Big& entry : row) size = max(size, abs(entry));
  }
  return size * std::exp2(-5 * static_cast<double>(size.precision()) / 6);
}

/// Givens' turn of two coordinates, which takes (x, y) to the first one's axis.
struct Turn {
  Turn(std::size_t its_first, std::size_t its_second, const Big& x, const Big& y)
      : first(its_first),
        second(its_second),
        cosine(y == 0 ? 1 : x / hypot(x, y)),
        sine(y == 0 ? 0 : y / hypot(x, y)) {}

  void apply(Big& x, Big& y) const {
    std::tie(x, y) = std::pair(cosine * x + sine * y, cosine * y - sine * x);
  }
  void on_rows(BigMatrix& a) const {
    for (std::size_t j = 0; j < a.size(); ++j) apply(a[first][j], a[second][j]);
  }
  void on_columns(BigMatrix& a) const {
    for (BigVector& row : a) apply(row[first], row[second]);
  }

  std::size_t first;
  std::size_t second;
  Big cosine;
  Big sine;
};

/// Solves the first `count` rows of an upper triangle less shift·I, for as much of x.
void substitute_back(const BigMatrix& a, const Big& shift, const Big& zero, std::size_t count,
                     BigVector& x) {
  for (std::size_t i = count; i-- > 0;) {
    for (std::size_t j = i + 1; j < a.size(); ++j) x[i] -= a[i][j] * x[j];
    x[i] = abs(a[i][i] - shift) > zero ? x[i] / (a[i][i] - shift) : 0;
  }
}

}  // namespace

BigVector solve(BigMatrix a, const Big& shift, BigVector b) {
  for (std::size_t j = 0; j < a.size(); ++j) a[j][j] += shift;
  for (std::size_t j = 0; j < a.size(); ++j) {
    for (std::size_t i = j + 1; i < a.size(); ++i) {
      const Turn turn(j, i, a[j][j], a[i][j]);
      turn.on_rows(a);
      turn.apply(b[j], b[i]);
    }
  }
  substitute_back(a, 0, negligible_in(a), a.size(), b);
  return b;
}

Eigensystem eigensystem(BigMatrix a) {
  constexpr int most_sweeps = 40;  // A real value takes under ten.
  const std::size_t n = a.size();
  const Big zero = negligible_in(a);
  BigMatrix basis(n, BigVector(n, 0 * zero));
  for (std::size_t i = 0; i < n; ++i) basis[i][i] = 1.0;
  const auto turn_all = [&](const Turn& turn) {
    turn.on_rows(a);
    turn.on_columns(a);
    turn.on_columns(basis);
  };
  for (std::size_t j = 0; j < n; ++j) {
    for (std::size_t i = j + 2; i < n; ++i) turn_all({j + 1, i, a[j + 1][j], a[i][j]});
  }

  Eigensystem found{{}, {}, true};
  for (std::size_t last = n - 1; last > 0; --last) {
    for (int sweep = 0; abs(a[last][last - 1]) > zero; ++sweep) {
      found.is_real = found.is_real && sweep < most_sweeps;
      if (sweep == most_sweeps) break;
      std::size_t top = last - 1;
      while (top > 0 && abs(a[top][top - 1]) > zero) --top;
      const Big half_gap = (a[last - 1][last - 1] - a[last][last]) / 2;
      const Big root = sqrt(max(half_gap * half_gap + a[last][last - 1] * a[last - 1][last], 0));
      const Big shift = a[last][last] + half_gap + (half_gap < 0 ? root : -root);
      // The first turn makes a bulge below the diagonal, which the others chase off the end.
      turn_all({top, top + 1, a[top][top] - shift, a[top + 1][top]});
      for (std::size_t i = top + 1; i < last; ++i)
        turn_all({i, i + 1, a[i][i - 1], a[i + 1][i - 1]});
    }
  }

  for (std::size_t k = 0; k < n; ++k) {
    BigVector own(n, 0 * zero);
    own[k] = 1.0;
    substitute_back(a, found.values.emplace_back(a[k][k]), zero, k, own);
    BigVector& vector = found.vectors.emplace_back(n, 0 * zero);
    for (std::size_t i = 0; i < n * n; ++i) vector[i / n] += basis[i / n][i % n] * own[i % n];
  }
  return found;
}

}  // namespace swingmap
