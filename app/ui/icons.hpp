#pragma once

#include "app/ui/window_canvas.hpp"

namespace swingmap::ui {

enum class Icon {
  play,
  pause,
  step_back,
  step,
  restart,
  back,
  forward,
  home,
  plus,
  minus,
  camera,
  undo,
  redo,
  settings,
  expand,
  cross
};

/// Draws an icon about one line of text high.
void draw_icon(WindowCanvas& canvas, Icon icon, Point centre, Rgba colour);

}  // namespace swingmap::ui
