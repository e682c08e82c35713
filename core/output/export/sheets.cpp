#include "core/output/export/sheets.hpp"

#include <fmt/format.h>

#include "core/output/draw/image_canvas.hpp"
#include "core/output/draw/ticks.hpp"

namespace swingmap {
namespace {

std::string caption_of(const Scene& scene) {
  const Model& model = *scene.model;
  std::string caption =
      fmt::format("{}{}", model.name,
                  model.layout == Layout::pendulum && model.system == nullptr ? " pendulum" : "");
  for (const auto& [name, list] : scene.lists)
    caption += fmt::format(",  {} = {}", name, abridged(joined_text(list), 16));
  for (const Variable& variable : model.variables) {
    const auto given = scene.values.find(variable.name);
    if (given != scene.values.end())
      caption += fmt::format(",  {} = {}", variable.label, abridged(given->second.text()));
  }
  return caption;
}

}  // namespace

Image plot_sheet(const Scene& scene, std::span<const Plot> plots, Size pixels) {
  Image image(pixels.columns, pixels.rows, ink::paper);
  const float em = text_size({image.width, image.height}, 40, 12);
  draw_on(image, em, [&](Canvas& canvas) {
    const Rect sheet{{0.5F * em, 2 * em},
                     Point(image.width, image.height) - Point(1.0F, 0.5F) * em};
    canvas.label({sheet.middle().x, 0.6F * em}, {0.5F, 0},
                 scene.title.empty() ? caption_of(scene) : scene.title, ink::text);
    const auto count = static_cast<int>(plots.size());
    for (int i = 0; i < count; ++i)
      draw_plot(canvas, sheet.part(i, {1, count}).inset(0.2F * em), plots[i]);
  });
  return image;
}

void draw_frame(Image& frame, double time, const std::function<void(Canvas&, Rect)>& draw) {
  std::fill(frame.pixels.begin(), frame.pixels.end(), ink::well);
  const float em = text_size({frame.width, frame.height}, 28, 12);
  draw_on(frame, em, [&](Canvas& canvas) {
    draw(canvas, {{0, 0}, {frame.width, frame.height}});
    canvas.label(Point(0.6F * em), {0, 0}, fmt::format("t = {:.2f} s", time), ink::text);
  });
}

}  // namespace swingmap
