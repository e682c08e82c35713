#pragma once

#include <map>
#include "app/session/thumbnails.hpp"
#include "app/ui/picture_texture.hpp"

namespace swingmap::ui {

/// Draws small images, and keeps each on the GPU for as long as it is shown.
class Pictures {
 public:
  /// Call before each frame's drawing.
  void begin_frame();
  /// As large as fits in `box`, or with `fills`, cut to fill it.
  void draw(const std::shared_ptr<const Image>& image, Rect box, bool fills);
  /// With a plain ground until it has come.
  void draw(const Thumbnails::Thumbnail& thumbnail, Rect box);

 private:
  struct Shown {
    PictureTexture texture;
    bool is_used = false;
  };

  std::map<std::shared_ptr<const Image>, Shown> shown_;
};

}  // namespace swingmap::ui
