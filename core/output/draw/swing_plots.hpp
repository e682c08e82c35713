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

double per_radian(AngleUnit unit);

/// State variable `variable` against time; angles are wrapped.
Series time_series(const Swing& swing, std::size_t variable, TimeSpan span, AngleUnit unit);
/// An arm's speed against its wrapped angle.
Series phase_series(const Swing& swing, std::size_t arm, TimeSpan span, AngleUnit unit);
/// Energy less the start's.
Series energy_series(const Swing& swing, TimeSpan span);
/// The widest gap between the two pendulums' angles.
Series separation_series(const Swing& swing, const Swing& reference, TimeSpan span);
Series section_series(const Swing& swing, AngleUnit unit);

/// An empty plot of something against time.
Plot time_plot(std::string y_title, TimeSpan span);
/// Such as "θ₁ (rad)", for a plot of state variable `variable` named `label`.
std::string title_of(std::string_view label, const Variable& variable, AngleUnit unit);

}  // namespace swingmap
