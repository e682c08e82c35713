#pragma once

#include <Eigen/Eigenvalues>

namespace swingmap {

/// A squared frequency under this share of the largest is too near its rounding to be taken as
/// found.
inline constexpr double least_sure_square = 1e-6;

/// The squared angular frequencies of masses on springs, rising, with their shapes times √m.
template <class Matrix>
struct Vibrations {
  /// Each row of `stretches` gives one spring's √k times its stretch, from the displacements times
  /// √m. Slow vibrations are found again among themselves, where the stiff springs are all but
  /// unstretched. So squares are accurate down to 1e-20 of the largest.
  explicit Vibrations(const Matrix& stretches) {
    const Eigen::SelfAdjointEigenSolver<Matrix> solver(stretches.adjoint() * stretches);
    squares = solver.eigenvalues().cwiseMax(0);
    shapes = solver.eigenvectors();
    const Eigen::Index slow = (squares.array() < least_sure_square * squares.maxCoeff()).count();
    if (slow == 0) return;
    const Vibrations among_themselves(stretches * shapes.leftCols(slow));
    squares.head(slow) = among_themselves.squares;
    shapes.leftCols(slow) = (shapes.leftCols(slow) * among_themselves.shapes).eval();
  }

  Eigen::VectorXd squares;
  Matrix shapes;
};

}  // namespace swingmap
