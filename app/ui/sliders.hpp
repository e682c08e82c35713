#pragma once

#include "app/ui/widgets.hpp"

namespace swingmap::ui {

/// The values along a slider. A cubic one is fine near its low end, and still reaches far.
struct SliderRange {
  enum class Curve { even, log, cubic };

  double low;
  double high;
  Curve curve = Curve::even;
};

/// A track with a knob, and `caption` beside it, filling all but `reserved` pixels of the line. It
/// gives a value while it is being moved.
std::optional<double> slider(const std::string& name, double value, SliderRange range,
                             const std::string& caption, std::string_view tooltip,
                             float reserved = 0);

/// Play or pause, and restart; then the timeline, leaving `reserved` pixels of the line.
void transport(const std::string& name, Playback& clock);
void timeline(const std::string& name, Playback& clock, float reserved);

}  // namespace swingmap::ui
