#pragma once

#include <optional>

#include "app/ui/map_marks.hpp"
#include "app/ui/map_picture.hpp"
#include "app/ui/stand_ins.hpp"

namespace swingmap::ui {

/// The map itself: the picture, what is drawn over it, and what the mouse does to it.
class MapView {
 public:
  void draw(Session& session, Rect rect, double seconds);
  /// Whether the camera is still gliding to the navigator's frame, or a volume sharpening.
  [[nodiscard]] bool is_moving() const {
    return moving_ || volume_.picture.is_rough() || mesh_.picture.is_rough();
  }
  /// Starts a new step of history, unless the last gesture was a moment ago.
  void begin_gesture(Navigator& navigator);
  /// A press in this frame has done its work already.
  void ignore_press() { ignores_press_ = true; }

 private:
  enum class Drag { none, undecided, pan, box, pin, pluck, crop };

  void draw_flat(Session& session, Rect rect, double seconds);
  void handle_mouse(Session& session, Rect rect);
  void press(Session& session, Rect rect, Point mouse);
  void drag(Session& session, Rect rect, Point mouse);
  void release(Session& session, Rect rect, Point mouse);
  void glide(const Navigator& navigator, double seconds);
  void draw_key_clear_of_markers(const LiveMap& map, Rect rect) const;

  MapPicture picture_;
  MapMarks marks_;
  VolumeView volume_;
  MeshView mesh_;
  ChainView chain_;
  Region camera_;
  std::array<std::string, 2> axes_;
  glm::dvec2 area_{0};
  CropFrame crop_;
  bool ignores_press_ = false;
  bool moving_ = false;
  Drag drag_ = Drag::none;
  Point pressed_at_{0};
  Point dragged_to_{0};
  std::size_t dragged_pin_ = 0;
  std::optional<Stopwatch> since_gesture_;
};

}  // namespace swingmap::ui
