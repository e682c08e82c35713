#pragma once

#include "core/physics/integrators/integrator.hpp"
#include "core/physics/models/model.hpp"

namespace swingmap {

struct Step {
  Exprs state;       ///< With its angles unwrapped.
  Expr gained;       ///< The energy gained from damping and drive.
  Exprs error = {};  ///< An adaptive integrator's estimate for each variable of the equations.
};

/// Builds the graph of one step of `h` from `time`.
struct Stepper {
  const Model& model;
  const Integrator& integrator;
  bool lossy;
  Exprs constants;
  Expr h;
  Expr time;
  Units units = {};
  /// If there is one, each step adds its error to it: in radians for an angle, and for any other
  /// variable as a share of its unit plus its size.
  Expr* error = nullptr;
  /// A promise that no angle turns further than small_turn in the step, so that later stages can
  /// get their sines cheaply.
  bool small_turns = false;
  std::vector<Label>* labels = nullptr;  ///< If there are any, the step adds to them.
  /// Of a state and a time, if Jumps holds the model's own rates to one side.
  std::function<Rates(const Exprs&, const Expr&)> held_rates = {};

  /// The next step's, if `time + h` might be rounded otherwise.
  std::optional<Expr> next_time = {};

  /// One whose constants, h and time are the lane inputs from `first` on, in that order.
  static Stepper on_lanes(const Model& model, const Integrator& integrator, bool lossy,
                          std::size_t first, const Units& units);

  /// Unless the sines are the library's, the angles of `state` must be within ±π.
  [[nodiscard]] Step step(Exprs state) const;
  /// The same in the equations' own coordinates, heeding no Resets.
  [[nodiscard]] Step between_events(const Exprs& start) const;
  /// The error of a step that may have passed over something: its length, as a share of the time.
  [[nodiscard]] Expr refusal() const { return h / (abs(time) + h + (units.chatter + tiny())); }
  /// The state and the time at both ends, as Pulses takes them.
  [[nodiscard]] Exprs ends(const Exprs& start, const Exprs& end) const {
    return joined(joined(start, {time}), joined(end, {time + h}));
  }

  /// Half 0 or half 1 of this step.
  [[nodiscard]] Stepper half(int which) const;
  [[nodiscard]] Exprs with_angles_wrapped(Exprs state) const;

  /// For integrators: the rates at `state`, this share of the way through the step.
  [[nodiscard]] Rates rates(const Exprs& state, double share) const;
  /// The same as the slope of each of the state's variables, whatever the equations are written in.
  [[nodiscard]] Exprs flow(Exprs state, double share) const;
  /// The rates, as_subroutine().
  [[nodiscard]] Rates called_rates(const Exprs& state, double share) const;

  /// Whichever of rates() and that suits the model's length.
  [[nodiscard]] Rates stage(const Exprs& state, double share) const;

  /// Names a number for each variable by the pattern, in which {} is the variable's name.
  void label(std::string_view pattern, const Exprs& numbers, std::string comment = {}) const;
};

/// For each variable, the one that is its speed, if any.
std::vector<std::optional<std::size_t>> speeds_of(const Exprs& state, const Rates& rates);

}  // namespace swingmap
