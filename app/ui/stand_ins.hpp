#pragma once

#include "app/session/session.hpp"
#include "app/ui/pictures.hpp"
#include "core/output/draw/chain.hpp"
#include "core/output/draw/chain_plots.hpp"
#include "core/output/draw/mesh_picture.hpp"

// What stands in for the map while the scene is a chain, a mesh or a volume. When one is drawn, the
// last item must be the button that covers `rect`.
namespace swingmap::ui {

/// A chain's masses, which can be dragged, and its plots.
class ChainView {
 public:
  void draw(LiveMap& map, Rect rect);

 private:
  void take_in(const std::shared_ptr<const MapFrame>& shown);
  void handle_mouse(LiveMap& map, Rect stage);

  std::shared_ptr<const MapFrame> shown_;
  std::optional<ChainDrawing> drawing_;
  Plot response_;
  std::deque<ChainSample> samples_;
  bool is_holding_ = false;
};

/// Dragging the mesh plucks it, and dragging anywhere else turns it.
class MeshView {
 public:
  void draw(LiveMap& map, Rect rect);

  SoftPicture picture;

 private:
  void handle_mouse(LiveMap& map, const MeshPicture& mesh, Rect rect);

  std::shared_ptr<const MapFrame> shown_;
  bool is_holding_ = false;
};

/// Dragging turns the volume, and a click picks from it.
class VolumeView {
 public:
  void draw(Session& session, Rect rect);

  SoftPicture picture;

 private:
  void handle_mouse(Session& session, Rect rect);
  void refresh(const LiveMap& map, Rect rect);

  Voxels voxels_;
  std::shared_ptr<const MapFrame> shown_;  ///< Those that voxels_ were painted from.
  std::shared_ptr<const Colouring> colouring_;
  bool has_turned_ = false;
};

/// Turns a scene's volume or mesh by some angles, around and up, and magnifies it.
void steer_volume(LiveMap& map, glm::dvec2 turn, double zoom);

}  // namespace swingmap::ui
