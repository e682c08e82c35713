#pragma once

#include <array>
#include <string_view>

#include "core/graph/expr.hpp"

namespace swingmap {

struct Step;
struct Stepper;

/// A rule that moves a model forward by one step.
struct Integrator {
  std::string_view name;
  std::string_view title;
  std::string_view help;
  std::string_view citation;
  int order;
  /// `start` is in the coordinates that the equations are written in.
  Step (*step)(const Stepper&, const Exprs& start);
  int evaluations;  ///< Of the rates, in a step.
  double cost;      ///< The time that a step takes, in steps of RK4.
  /// How far the fastest motion may turn in a step, for an energy drift of about 1e-4 in 10 s.
  double radians_a_step;
  bool needs_double = false;     ///< In floats, rounding would outweigh its own error.
  bool has_small_turns = false;  ///< See Stepper::small_turns.
  bool is_implicit = false;      ///< Its steps may be far longer than the fastest decay.
  /// If its step gives Step::error, so that it adapts: what to use where all must step alike.
  const Integrator* fixed_form = nullptr;

  [[nodiscard]] bool adapts() const { return fixed_form != nullptr; }
};

/// Options, panels and tests follow this list.
namespace integrators {
extern const Integrator rk4, dop853, adaptive, stiff;
inline constexpr std::array all{&rk4, &dop853, &adaptive, &stiff};
}  // namespace integrators

}  // namespace swingmap
