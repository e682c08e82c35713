#pragma once

#include "core/draw/swing.hpp"

namespace swingmap {

/// Every part of the state against time, a plot for each kind, with angles continuous.
Image trace_picture(const Swing& swing, AngleUnit unit, Size pixels);

/// The pendulum on its support, with its tip's recent path.
void draw_trace_frame(const Swing& swing, double time, Image& frame);

}  // namespace swingmap
