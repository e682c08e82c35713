#pragma once

#include <functional>

#include "app/ui/picture_texture.hpp"
#include "core/base/stopwatch.hpp"

namespace swingmap::ui {

/// A picture that the CPU draws. While it keeps changing it gets only as many pixels as can be
/// drawn in a frame's time, and once it is still it gets them all.
class SoftPicture {
 public:
  /// `render` fills an image of any size, which stands for the whole of `rect`.
  void refresh(Rect rect, bool changed, const std::function<void(Image&, bool is_final)>& render);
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
  Image image_;
  PictureTexture texture_;
  Rect rect_;
  double pixels_a_second_ = 3e6;
  double pixel_size_ = 0;  ///< 0 if there is no picture.
  bool is_rough_ = false;
  Stopwatch since_change_;
};

}  // namespace swingmap::ui
