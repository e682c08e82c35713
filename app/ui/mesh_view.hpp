#pragma once

#include "app/session/session.hpp"
#include "app/ui/soft_picture.hpp"
#include "core/output/draw/mesh_picture.hpp"

namespace swingmap::ui {

/// Stands in for the map while the scene is a mesh: dragging the mesh plucks it, and dragging
/// anywhere else turns it.
class MeshView {
 public:
  /// The last item must be the button that covers `rect`.
  void draw(LiveMap& map, Rect rect);
  [[nodiscard]] bool is_rough() const { return picture_.is_rough(); }
  void hide() { picture_.hide(); }

 private:
  void handle_mouse(LiveMap& map, const MeshPicture& mesh, Rect rect);

  std::shared_ptr<const MapFrame> shown_;
  long revision_ = -1;
  SoftPicture picture_;
  bool is_holding_ = false;
};

}  // namespace swingmap::ui
