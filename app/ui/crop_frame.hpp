#pragma once

#include "app/session/session.hpp"
#include "app/ui/window_canvas.hpp"

namespace swingmap::ui {

/// Shows what an export will hold. Dragging a corner keeps its shape, and the opposite corner.
class CropFrame {
 public:
  static void draw(WindowCanvas& canvas, const Session& session, Rect map);
  /// Says whether the mouse is on a corner.
  bool take_hold(const Session& session, Rect map, Point mouse);
  void drag(Session& session, Rect map, Point mouse) const;

 private:
  glm::dvec2 anchor_{0};  ///< In shares of the map.
  glm::dvec2 way_{0};
};

}  // namespace swingmap::ui
