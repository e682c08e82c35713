#pragma once

#include <list>
#include <memory>

#include "app/session/live_map.hpp"
#include "app/ui/pictures.hpp"

namespace swingmap::ui {

/// Where `region` falls on a map that shows `camera`, in pixels. It may be far off the screen.
std::array<glm::dvec2, 2> place_region(const Region& region, const Region& camera, Rect map);

/// Draws the latest picture through the camera. One that the GL engine painted is drawn from where
/// it lies.
class MapPicture {
 public:
  void draw(const LiveMap& map, const Region& camera, Rect rect);

 private:
  struct Layer {
    Picture picture;
    PictureTexture upload;  ///< Of one from the CPU engine.

    /// With `stretched`, its edge cells run on to hide a sliver of less than a cell.
    void draw(const Region& camera, Rect rect, bool stretched) const;
    [[nodiscard]] bool covers(const Region& camera) const;
  };

  /// A picture that the GPU may still be drawing, so that the engine must not have it back yet.
  struct Retired {
    explicit Retired(std::shared_ptr<const Planes> planes) : colours(std::move(planes)) {}

    std::shared_ptr<const Planes> colours;
    gl::Fence last_use;
  };

  void put(Layer& layer, const Picture& picture);

  Layer front_;
  Layer behind_;  ///< The last view, which fills the edges while the camera is still zooming in.
  std::list<Retired> retired_;
  std::array<std::string, 2> axes_;
};

}  // namespace swingmap::ui
