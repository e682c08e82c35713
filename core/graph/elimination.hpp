#pragma once

#include "core/graph/expr.hpp"

namespace swingmap {

/// Gaussian elimination, as a graph. A graph can't choose its pivots, so the matrix should be
/// strongest on its diagonal. Entries that are 0 cost nothing.
class Elimination {
 public:
  explicit Elimination(std::vector<Exprs> rows) : rows_(std::move(rows)) {
    for (std::size_t k = 0; k < rows_.size(); ++k) {
      rows_[k][k] = 1 / rows_[k][k];
      for (std::size_t i = k + 1; i < rows_.size(); ++i) {
        rows_[i][k] = rows_[i][k] * rows_[k][k];
        for (std::size_t j = k + 1; j < rows_.size(); ++j)
          rows_[i][j] = rows_[i][j] - rows_[i][k] * rows_[k][j];
      }
    }
  }

  /// What the matrix takes to `x`.
  [[nodiscard]] Exprs solved(Exprs x) const {
    for (std::size_t i = 0; i < x.size(); ++i) {
      for (std::size_t k = 0; k < i; ++k) x[i] = x[i] - rows_[i][k] * x[k];
    }
    for (std::size_t i = x.size(); i-- > 0;) {
      for (std::size_t k = i + 1; k < x.size(); ++k) x[i] = x[i] - rows_[i][k] * x[k];
      x[i] = x[i] * rows_[i][i];
    }
    return x;
  }

 private:
  std::vector<Exprs> rows_;  ///< Both triangles, with the pivots' reciprocals between them.
};

}  // namespace swingmap
