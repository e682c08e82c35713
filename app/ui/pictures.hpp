#pragma once

#include <functional>
#include <map>

#include "app/gl/handles.hpp"
#include "app/session/thumbnails.hpp"
#include "core/base/stopwatch.hpp"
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

/// A picture that the CPU draws. While it keeps changing it gets only as many pixels as can be
/// drawn in a frame's time, and once it is still it gets them all.
class SoftPicture {
 public:
  /// `render` fills an image of any size, which stands for the whole of `rect`. A new `revision` of
  /// the scene counts as a change.
  void refresh(Rect rect, long revision, bool changed,
               const std::function<void(Image&, bool is_final)>& render);
  void draw(Rect rect) {
    if (pixel_size_ > 0) texture_.draw(rect);
  }
  /// Whether it still owes a sharper picture.
  [[nodiscard]] bool is_rough() const { return is_rough_; }
  void hide() {
    pixel_size_ = 0;
    is_rough_ = false;
  }

 private:
  PictureTexture texture_;
  Point size_{0};
  long revision_ = -1;
  double pixels_a_second_ = 3e6;
  double pixel_size_ = 0;  ///< 0 if there is no picture.
  bool is_rough_ = false;
  Stopwatch since_change_;
};

}  // namespace swingmap::ui
