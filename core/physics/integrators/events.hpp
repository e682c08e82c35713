#pragma once

#include <cmath>

#include "core/graph/generic.hpp"

// An event is a rise through 0 of some function of the state and the time: a flip, a crossing, an
// escape. This is how every one is noticed and placed within a step, of doubles or Expr.
namespace swingmap {

/// A value and its rate of change.
template <class T>
struct Moving {
  T value;
  T rate;
};

/// The cubic through the two ends of a step of `h`, at a share `s` of it.
template <class T>
T cubic_between(const Moving<T>& before, const Moving<T>& after, const T& h, const T& s) {
  const T rise = after.value - before.value;
  const T first = h * before.rate;
  const T last = h * after.rate;
  return before.value +
         s * (first + s * (3 * rise - 2 * first - last + s * (first + last - 2 * rise)));
}

/// How far a value may have gone out and back within a step of `h`, if that may have taken it
/// beyond ±`limit` although it ends within. Otherwise it is not positive.
template <class T>
T hidden_peak(const Moving<T>& before, const Moving<T>& after, const T& h, const T& limit) {
  using namespace generic;
  // Parabolas from the two ends disagree by about as much as either is wrong.
  const T share = before.rate / (before.rate - after.rate);
  const T forward = abs(before.value + 0.5 * h * (before.rate * share));
  const T backward = abs(after.value - 0.5 * h * (after.rate * (1 - share)));
  const T peak = max(forward, backward) + abs(forward - backward);
  const T hides = min(peak - limit, limit - abs(after.value));
  return if_positive(-(before.rate * after.rate),
                     if_positive(hides, peak - max(abs(before.value), abs(after.value)), T(-1)),
                     T(-1));
}

/// The same for a value that may have risen through 0.
template <class T>
T hidden_rise(const Moving<T>& before, const Moving<T>& after, const T& h) {
  using namespace generic;
  // That goes by sizes, so the values are raised until they are positive.
  const T lift = abs(before.value) + abs(after.value) + h * (abs(before.rate) + abs(after.rate));
  return hidden_peak<T>({before.value + lift, before.rate}, {after.value + lift, after.rate}, h,
                        lift);
}

/// The shares of a step between which an event lies, narrowed by the Illinois form of false
/// position.
template <class T>
struct Bracket {
  T at_low;  ///< Below 0.
  T at_high;
  T low = 0;
  T high = 1;
  T last_side = 0;

  [[nodiscard]] T guess() const { return (low * at_high - high * at_low) / (at_high - at_low); }

  void narrow(const T& share, const T& value) {
    using namespace generic;
    const T side = if_positive(value, T(1), T(-1));
    // An end that stays put twice counts for half, or the guesses would only creep.
    const T kept = if_positive(side * last_side, T(0.5), T(1));
    *this = {if_positive(value, kept * at_low, value), if_positive(value, value, kept * at_high),
             if_positive(value, low, share), if_positive(value, share, high), side};
  }
};

/// Where a nearly straight `f` rises through 0 between 0 and 1, to within `tolerance` in f. With no
/// crossing, the nearer end. The last call of `f` is at the answer.
template <class Function>
double rising_root(const Function& f, double tolerance) {
  const double at_low = f(0.0);
  if (!(at_low < 0)) return 0;
  Bracket<double> bracket{at_low, f(1.0)};
  if (!(bracket.at_high > 0)) return 1;
  // A function in tiny units is small all along.
  tolerance *= std::min(1.0, 1e4 * (bracket.at_high - at_low));
  for (int round = 1;; ++round) {
    const double guess = bracket.guess();
    const double value = f(guess);
    if (!(std::abs(value) > tolerance) || round == 60) return guess;
    bracket.narrow(guess, value);
  }
}

}  // namespace swingmap
