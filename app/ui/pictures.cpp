#include "app/ui/pictures.hpp"

#include "app/ui/window_canvas.hpp"

namespace swingmap::ui {

void Pictures::begin_frame() {
  std::erase_if(shown_, [](const auto& entry) { return !entry.second.is_used; });
  for (auto& [image, shown] : shown_) shown.is_used = false;
}

void Pictures::draw(const std::shared_ptr<const Image>& image, Rect box, bool fills) {
  const auto [entry, is_new] = shown_.try_emplace(image);
  Shown& shown = entry->second;
  if (is_new) shown.texture.upload(*image, true);
  shown.is_used = true;
  const Point scales = box.size() / Point(image->width, image->height);
  if (fills) {
    const Point part = scales / std::max(scales.x, scales.y) / 2.0F;
    return shown.texture.draw(box, {0.5F - part, 0.5F + part});
  }
  const Point part = std::min(scales.x, scales.y) / scales / 2.0F;
  shown.texture.draw({box.at(0.5F - part), box.at(0.5F + part)});
}

void Pictures::draw(const Thumbnails::Thumbnail& thumbnail, Rect box) {
  if (thumbnail.image) return draw(thumbnail.image, box, true);
  WindowCanvas canvas;
  canvas.fill(box, ink::grid);
  canvas.label(box.middle(), {0.5F, 0.5F}, thumbnail.is_done ? "no preview" : "…", ink::dim);
}

}  // namespace swingmap::ui
