#pragma once

#include "app/session/session.hpp"
#include "app/ui/soft_picture.hpp"
#include "core/output/draw/volume.hpp"

namespace swingmap::ui {

/// Stands in for the map while the scene is a volume: dragging turns it, and a click picks from it.
class VolumeView {
 public:
  /// The last item must be the button that covers `rect`.
  void draw(Session& session, Rect rect);
  /// Whether it still owes a sharper picture.
  [[nodiscard]] bool is_rough() const { return picture_.is_rough(); }
  void hide() { picture_.hide(); }

 private:
  void handle_mouse(Session& session, Rect rect);
  void refresh(const LiveMap& map, Rect rect);

  Voxels voxels_;
  std::shared_ptr<const MapFrame> shown_;  ///< Those that voxels_ were painted from.
  std::shared_ptr<const Colouring> colouring_;
  long revision_ = -1;
  SoftPicture picture_;
  bool has_turned_ = false;
};

/// Turns a volume or mesh as the last item is dragged, and magnifies it by the wheel. Says whether
/// it was turned.
bool steer_by_mouse(LiveMap& map, Rect rect);

/// Turns a scene's volume or mesh by some angles, around and up, and magnifies it.
void steer_volume(LiveMap& map, glm::dvec2 turn, double zoom);

}  // namespace swingmap::ui
