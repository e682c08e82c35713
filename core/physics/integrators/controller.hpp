#pragma once

#include <algorithm>

#include <limits>
#include "core/graph/generic.hpp"

// The one rule for accepting a step and sizing the next, of doubles or Expr. Engines run it as part
// of a record's graph, and the host runs it in a StepControl.
namespace swingmap {

/// A run earns attempts as it gets on, and can save up only so many. One that has none left is
/// given up on. A tick is a step of the usual length.
inline constexpr double attempts_a_tick = 1000;
inline constexpr double most_saved_attempts = 3000;

template <class T>
struct StepRuling {
  T stands;  ///< 1 or 0.
  T growth;  ///< How much longer the next attempt should be.
};

/// After an error of `ratio` times the tolerance. `is_doubted` is 1 if the step may hide an event.
/// Hairer's blend of a fifth- and a third-order estimate is not used: at the same error it took a
/// tenth more attempts on the double pendulum than the fifth-order one alone, and predictive
/// control gained nothing. The cautious factor leaves few attempts to be rejected.
template <class T>
StepRuling<T> rule_on_step(const T& ratio, const T& is_doubted) {
  using namespace generic;
  const T growth = clamp(0.75 / sqrt(sqrt(sqrt(ratio + 1e-30))), 0.2, 4);
  // An error that is NaN is not small.
  return {if_positive(1 - ratio, 1 - is_doubted, T(0)),
          if_positive(is_doubted, min(growth, T(0.5)), growth)};
}

template <class T>
T attempts_after(const T& saved, const T& ticks_gone, const T& spent) {
  using namespace generic;
  return min(saved + attempts_a_tick * ticks_gone - spent, T(most_saved_attempts));
}

/// The clock of one run that the host steers. All its times are in seconds.
struct StepControl {
  double tick = 1;
  double tolerance = 0;  ///< 0 for fixed steps, of a tick each.
  double time = 0;
  double longest = std::numeric_limits<double>::infinity();
  double length = tick;  ///< Of the next attempt, unless that would pass its goal.
  double attempts_left = most_saved_attempts;

  double tried = 0;  ///< The length of the attempt under way,
  double end = 0;    ///< and the time at its end.

  double aim_at(double goal) {
    tried = std::min(length, goal - time);
    end = tried == goal - time ? goal : time + tried;
    return tried;
  }

  /// Says whether the attempt stands, and sizes the next. The caller then moves `time` to `end`.
  /// One of `least` stands whatever its error.
  bool judge(double error, bool is_doubted = false, double least = 0) {
    if (tolerance == 0) {
      length = is_doubted ? tried / 2 : tick;
      return !is_doubted;
    }
    const StepRuling<double> ruling = rule_on_step<double>(error / tolerance, is_doubted ? 1 : 0);
    const bool stands = ruling.stands > 0 || tried <= least;
    // A step that was cut short to land says nothing of the next, and is not held against the run.
    const bool was_cut_short = stands && tried < length;
    if (!was_cut_short) length = std::max(least, std::min(tried * ruling.growth, longest));
    attempts_left =
        attempts_after<double>(attempts_left, stands ? tried / tick : 0, was_cut_short ? 0 : 1);
    return stands;
  }
};

}  // namespace swingmap
