#pragma once

#include <vector>

#include "core/base/big.hpp"

// Small square matrices in many digits. Eigen can do this, but takes a minute to compile for them.
namespace swingmap {

using BigVector = std::vector<Big>;
using BigMatrix = std::vector<BigVector>;  ///< Row by row.

/// The x for which (a + shift·I)·x = b. Along a direction that this leaves free, it is 0.
BigVector solve(BigMatrix a, const Big& shift, BigVector b);

struct Eigensystem {
  BigVector values;
  BigMatrix vectors;  ///< One to a row.
  bool is_real;       ///< Otherwise the values are only about their real parts.
};

/// By the QR algorithm, with Wilkinson's shifts.
Eigensystem eigensystem(BigMatrix a);

}  // namespace swingmap
