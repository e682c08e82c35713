#pragma once

#include <functional>
#include <span>

#include "core/output/draw/swing_plots.hpp"

namespace swingmap {

/// Several pendulums on one clock. The window shows one panel at a time; an export shows them all.
struct Comparison {
  enum class Panel {
    side_by_side,
    overlaid,
    time_plots,
    phase_portraits,
    section,
    separation,
    table
  };

  std::span<const Swing> swings;  ///< At least one.
  TimeSpan span;
  AngleUnit unit = AngleUnit::radians;

  /// If there is one, it draws something in a box beside each pendulum that stands side by side.
  std::function<void(std::size_t swing, Rect box)> beside = {};

  /// In lines of text.
  static constexpr float table_row = 4;

  void draw(Canvas& canvas, Rect box, Panel panel) const;
  /// Marks the middle of a close-up of the map.
  static void mark_start(Canvas& canvas, Rect box);
};

}  // namespace swingmap
