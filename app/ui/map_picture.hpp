#pragma once

#include <memory>

#include "app/session/live_map.hpp"
#include "app/ui/picture_texture.hpp"

namespace swingmap::ui {

/// Where `region` falls on a map that shows `camera`, in pixels. It may be far off the screen.
std::array<glm::dvec2, 2> place_region(const Region& region, const Region& camera, Rect map);

/// Draws the latest Sight through the camera, as colours or miniatures.
class MapPicture {
 public:
  void draw(const LiveMap& map, const Region& camera, Rect rect);

 private:
  /// An image on the GPU, of some region of the plane.
  struct Layer {
    PictureTexture texture;
    Region region;
    bool filled = false;

    void upload(const Image& image);
    /// With `stretched`, its edge cells run on to hide a sliver of less than a cell.
    void draw(const Region& camera, Rect rect, bool stretched) const;
    [[nodiscard]] bool covers(const Region& camera) const;
  };

  void draw_colours(const Sight& sight, const Region& view, const Region& camera, Rect rect,
                    bool changed);

  Layer front_;
  Layer behind_;  ///< The last view, which fills the edges while the camera is still zooming in.
  Image image_;
  std::shared_ptr<const Sight> sight_;
  std::shared_ptr<const Colouring> colouring_;
  bool miniatures_ = false;
};

}  // namespace swingmap::ui
