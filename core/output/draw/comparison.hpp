#pragma once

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

  void draw(Canvas& canvas, Rect box, Panel panel) const;
};

}  // namespace swingmap
