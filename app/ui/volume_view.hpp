#pragma once

#include "app/session/session.hpp"
#include "app/ui/picture_texture.hpp"
#include "core/output/draw/volume.hpp"

namespace swingmap::ui {

/// Stands in for the map while the scene is a volume: dragging turns it, and a click picks from it.
class VolumeView {
 public:
  /// The last item must be the button that covers `rect`.
  void draw(Session& session, Rect rect);
  /// Whether it still owes a sharper picture.
  [[nodiscard]] bool is_rough() const { return pixel_size_shown_ > 1; }
  void hide() { pixel_size_shown_ = 0; }

 private:
  void handle_mouse(Session& session, Rect rect);
  void refresh(const LiveMap& map, Rect rect);

  Voxels voxels_;
  std::shared_ptr<const MapFrame> shown_;  ///< Those that voxels_ were painted from.
  std::shared_ptr<const Colouring> colouring_;
  long revision_ = -1;
  Image image_;
  PictureTexture texture_;
  double rays_a_second_ = 3e6;
  double pixel_size_shown_ = 0;  ///< 0 if there is no picture.
  Stopwatch since_change_;
  bool has_turned_ = false;
};

/// Turns a scene's volume by some angles, around and up, and magnifies it.
void steer_volume(LiveMap& map, glm::dvec2 turn, double zoom);

}  // namespace swingmap::ui
