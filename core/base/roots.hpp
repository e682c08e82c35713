#pragma once

#include <cmath>

namespace swingmap {

/// Where a nearly straight `f` rises through 0 between 0 and 1, to within `tolerance` in f, by the
/// Illinois form of false position. With no crossing, the nearer end. The last call of `f` is at
/// the answer.
template <class Function>
double rising_root(const Function& f, double tolerance) {
  double low = 0;
  double high = 1;
  double at_low = f(low);
  if (!(at_low < 0)) return low;
  double at_high = f(high);
  if (!(at_high > 0)) return high;
  double guess = low;
  int last_side = 0;
  for (int round = 0; round < 60; ++round) {
    guess = (low * at_high - high * at_low) / (at_high - at_low);
    const double value = f(guess);
    if (!(std::abs(value) > tolerance)) break;
    const int side = value > 0 ? 1 : -1;
    (side > 0 ? high : low) = guess;
    (side > 0 ? at_high : at_low) = value;
    if (side == last_side) (side > 0 ? at_low : at_high) /= 2;
    last_side = side;
  }
  return guess;
}

}  // namespace swingmap
