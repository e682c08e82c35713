#pragma once

// What Eigen needs to know in order to compute with Big. It makes its own numbers at the thread's
// default precision.

#include <Eigen/Core>
#include <limits>

#include "core/base/big.hpp"

template <>
struct std::numeric_limits<swingmap::Big> : std::numeric_limits<double> {
  static constexpr bool is_iec559 = false;

  static swingmap::Big epsilon() { return pow(swingmap::Big(2), 1 - mpfr_get_default_prec()); }
  static swingmap::Big min() { return pow(swingmap::Big(2), mpfr_get_emin()); }
  static swingmap::Big max() { return pow(swingmap::Big(2), mpfr_get_emax() - 1); }
  static swingmap::Big lowest() { return -max(); }
};

template <>
struct Eigen::NumTraits<swingmap::Big> : Eigen::GenericNumTraits<swingmap::Big> {
  enum { ReadCost = HugeCost, AddCost = HugeCost, MulCost = HugeCost };

  static swingmap::Big epsilon() { return std::numeric_limits<swingmap::Big>::epsilon(); }
  static swingmap::Big dummy_precision() { return pow(epsilon(), 0.9); }
};

namespace swingmap {

using BigVector = Eigen::Matrix<Big, Eigen::Dynamic, 1>;
using BigMatrix = Eigen::Matrix<Big, Eigen::Dynamic, Eigen::Dynamic>;

}  // namespace swingmap
