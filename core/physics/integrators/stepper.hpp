#pragma once

#include "core/physics/integrators/method.hpp"
#include "core/physics/models/model.hpp"

namespace swingmap {

struct Step {
  Exprs state;       ///< With its angles unwrapped.
  Expr gained;       ///< The energy gained from damping and drive.
  Exprs error = {};  ///< The adaptive method's estimate for each variable of the equations.
};

/// Builds the graph of one step of `h` from `time`.
struct Stepper {
  const Model& model;
  Method method;
  bool lossy;
  Exprs constants;
  Expr h;
  Expr time;
  /// If there is one, each step adds its error to it: in radians for an angle, and for any other
  /// variable as a share of 1 plus its size.
  Expr* error = nullptr;

  /// One whose constants, h and time are the lane inputs from `first` on, in that order.
  static Stepper on_lanes(const Model& model, Method method, bool lossy, std::size_t first);

  /// Unless the sines are the library's, the angles of `state` must be within ±π.
  [[nodiscard]] Step step(Exprs state) const;
  /// Half 0 or half 1 of this step.
  [[nodiscard]] Stepper half(int which) const;
  [[nodiscard]] Exprs with_angles_wrapped(Exprs state) const;

  /// For the methods: the rates at `state`, this share of the way through the step.
  [[nodiscard]] Rates rates(const Exprs& state, double share) const;
  /// The same, as_subroutine().
  [[nodiscard]] Rates called_rates(const Exprs& state, double share) const;
};

/// For each variable, the one that is its speed, if any.
std::vector<std::optional<std::size_t>> speeds_of(const Exprs& state, const Rates& rates);

/// The classical fourth-order Runge–Kutta method (Kutta, 1901). The `turning` variables are angles
/// whose |ω·h| stays within small_turn, so that later stages get their sines cheaply.
Step rk4_step(const Stepper& stepper, const Exprs& start, const std::vector<std::size_t>& turning);
/// The eighth-order method of Dormand and Prince.
Step dop853_step(const Stepper& stepper, const Exprs& start);

}  // namespace swingmap
