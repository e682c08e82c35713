#pragma once

#include "core/output/draw/plot.hpp"
#include "core/output/draw/swing.hpp"

namespace swingmap {

/// The stretch of time that a plot shows, and how far into it the pendulums have got.
struct TimeSpan {
  double from = 0;
  double to = 0;
  double now = 0;

  /// At most `length` long, scrolling so as to hold `now`.
  static TimeSpan following(double now, double length) {
    return {std::max(0.0, now - length), std::max(now, length), now};
  }
};

/// State variable `variable` against time; angles are wrapped.
Series time_series(const Swing& swing, std::size_t variable, TimeSpan span, AngleUnit unit);
/// The pairs of variables that make phase portraits: each arm or coordinate with its speed, and
/// other variables two by two.
std::vector<std::array<std::size_t, 2>> phase_pairs(const Model& model);

/// Variables of one kind, which can share a plot.
struct VariableGroup {
  std::string title;
  std::vector<std::size_t> members;
};

/// Angles, their speeds, the other variables, and their speeds: as many of these as there are.
std::vector<VariableGroup> variable_groups(const Model& model, AngleUnit unit);

/// The second variable against the first; angles are wrapped.
Series phase_series(const Swing& swing, std::array<std::size_t, 2> pair, TimeSpan span,
                    AngleUnit unit);
/// Energy less the start's.
Series energy_series(const Swing& swing, TimeSpan span);
/// The widest gap between the two pendulums' angles.
Series separation_series(const Swing& swing, const Swing& reference, TimeSpan span);
Series section_series(const Swing& swing, AngleUnit unit);

/// An empty plot of something against time.
Plot time_plot(std::string y_title, TimeSpan span);
/// Such as "θ₁ (rad)", for a plot of state variable `variable` named `label`.
std::string title_of(std::string_view label, const Variable& variable, AngleUnit unit);
inline std::string title_of(const Variable& variable, AngleUnit unit) {
  return title_of(variable.label, variable, unit);
}

}  // namespace swingmap
