#pragma once

#include <glm/vec2.hpp>

#include "app/gl/handles.hpp"
#include "core/output/draw/canvas.hpp"

namespace swingmap::ui {

/// Draws `part`, in shares of a texture, over `rect` in the current window.
void draw_texture(GLuint name, bool smooth, Rect rect, Rect part);

/// An image on the GPU.
class PictureTexture {
 public:
  /// Set when the GPU has had no room for an image, which is then not shown.
  static inline bool has_failed = false;

  void upload(const Image& image, bool smooth = false) {
    upload(image.pixels.data(), {image.width, image.height}, smooth);
  }
  /// Rows of Rgba.
  void upload(const void* pixels, glm::ivec2 size, bool smooth);
  void draw(Rect rect, Rect part = {{0, 0}, {1, 1}}) const {
    draw_texture(texture_.name(), is_smooth_, rect, part);
  }
  [[nodiscard]] glm::ivec2 size() const { return size_; }

 private:
  gl::Texture texture_;
  glm::ivec2 size_{0};
  bool is_smooth_ = false;
};

}  // namespace swingmap::ui
