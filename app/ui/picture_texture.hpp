#pragma once

#include <glm/vec2.hpp>

#include "app/gl/handles.hpp"
#include "core/output/draw/canvas.hpp"

namespace swingmap::ui {

/// An image on the GPU.
class PictureTexture {
 public:
  /// Set when the GPU has had no room for an image, which is then not shown.
  static inline bool has_failed = false;

  void upload(const Image& image, bool smooth = false);
  /// Draws `part`, in shares of the image, over `rect` in the current window.
  void draw(Rect rect, Rect part = {{0, 0}, {1, 1}}) const;
  [[nodiscard]] glm::ivec2 size() const { return size_; }

 private:
  gl::Texture texture_;
  glm::ivec2 size_{0};
  bool is_smooth_ = false;
};

}  // namespace swingmap::ui
