#pragma once

// odeint copies a stepper's scratch space before anything is in it.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <boost/numeric/odeint/stepper/controlled_runge_kutta.hpp>

namespace swingmap {

enum class Attempt { rejected, accepted, forced };

/// Tries one of odeint's controlled steps from `time` toward `goal`, and leaves in `step` the
/// length to try next. No step is short enough for a jump in force, so one of length `least` is
/// forced.
template <class Controlled, class Equations, class Numbers>
Attempt step_toward(double goal, double least, Controlled& stepper, const Equations& equations,
                    Numbers& state, double& time, double& step) {
  const bool lands = step >= goal - time;
  double tried = lands ? goal - time : step;
  const bool accepted =
      stepper.try_step(equations, state, time, tried) == boost::numeric::odeint::success;
  // A step cut short to land on the goal says nothing about the next one.
  if (accepted && lands) {
    time = goal;
  } else {
    step = tried;
  }
  if (accepted) return Attempt::accepted;
  const bool is_nearly_there = goal - time <= least;
  if (!is_nearly_there && (lands || step >= least)) return Attempt::rejected;
  step = least;
  typename Controlled::stepper_type().do_step(equations, state, time,
                                              is_nearly_there ? goal - time : least);
  time = is_nearly_there ? goal : time + least;
  return Attempt::forced;
}

}  // namespace swingmap
