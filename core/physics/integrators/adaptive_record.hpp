#pragma once

#include <array>

#include "core/graph/generic.hpp"
#include "core/physics/coupled/coupling.hpp"
#include "core/physics/integrators/controller.hpp"

/// Each pendulum's choice of its own steps. A pendulum's attempts follow from its start alone: a
/// goal in time only says where to pause among them, before the first that would pass it. Only a
/// copy is ever landed on the goal. Time is counted in ticks of the plan's dt.
namespace swingmap::adaptive {

/// The numbers that end an adaptive record.
template <class T>
struct Timing {
  static constexpr std::size_t size = 5;

  /// The time reached is in two parts, so that floats can count it finely.
  T whole = 0;
  T fraction = 0;
  T length = 1;  ///< Of the next attempt, or of the step that holds the event.
  T attempts_left = most_saved_attempts;
  T due = 1;  ///< When the next attempt would end; negative once there will be no other.

  static Timing at(const T* n) { return {n[0], n[1], n[2], n[3], n[4]}; }
  [[nodiscard]] std::array<T, size> numbers() const {
    return {whole, fraction, length, attempts_left, due};
  }
  [[nodiscard]] T ticks() const { return whole + fraction; }
};

/// What a call asks of every pendulum.
template <class T>
struct Goal {
  T limit;  ///< Attempts that are due no later than this are made.
  /// Where to land, if anywhere.
  T whole;
  T fraction;
  T dt;
  T tolerance;
};

/// To pause before the end of whole steps, or to land on the end of a shorter one.
Goal<double> goal_of(const Steps& steps);

/// 1 if a pendulum has an attempt to make, or else 0.
template <class T>
T is_busy(const T& due, const T& limit) {
  using namespace generic;
  return if_positive(due, if_positive(due - limit, T(0), T(1)), T(0));
}

/// What came of trying a step.
struct Attempt {
  Exprs numbers;
  Expr error;           ///< See Stepper::error.
  Expr overshoot = -1;  ///< Positive if the step holds an event.
  Expr doubt = -1;      ///< Beyond the tolerance if it may hide one.
};

/// The record after one attempt, if it is busy. attempt(numbers, h, time) tries a step of `h`
/// seconds on the numbers that come before the Timing.
Exprs attempted(const Exprs& record, const Goal<Expr>& goal,
                const std::function<Attempt(const Exprs&, const Expr&, const Expr&)>& attempt);

}  // namespace swingmap::adaptive
