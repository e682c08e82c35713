#include "app/ui/soft_picture.hpp"

#include <algorithm>
#include <cmath>

namespace swingmap::ui {

void SoftPicture::refresh(Rect rect, bool changed,
                          const std::function<void(Image&, bool is_final)>& render) {
  constexpr double seconds_a_picture = 0.012;
  constexpr double still_seconds = 0.15;
  changed = changed || pixel_size_ == 0 || rect.size() != rect_.size();
  rect_ = rect;
  if (changed) since_change_.lap();
  if (!changed && (!is_rough_ || since_change_.seconds() < still_seconds)) return;
  is_rough_ = changed;
  const glm::dvec2 size = rect.size();
  const double affordable = std::sqrt(size.x * size.y / (pixels_a_second_ * seconds_a_picture));
  pixel_size_ = changed ? std::clamp(std::ceil(2 * affordable) / 2, 1.0, 8.0) : 1;
  image_ = Image(static_cast<int>(std::ceil(size.x / pixel_size_)),
                 static_cast<int>(std::ceil(size.y / pixel_size_)));
  const Stopwatch stopwatch;
  render(image_, !changed);
  if (changed)
    pixels_a_second_ = glm::mix(
        pixels_a_second_, static_cast<double>(image_.pixels.size()) / stopwatch.seconds(), 0.1);
  texture_.upload(image_, true);
}

}  // namespace swingmap::ui
