#include "core/output/export/sheets.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/output/draw/image_canvas.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/output/export/lettering.hpp"
#include "core/output/formats/png.hpp"

namespace swingmap {
namespace {

std::string caption_of(const Scene& scene) {
  const Model& model = *scene.model;
  std::string caption = fmt::format(
      "{}{}", model.name, model.layout == Layout::pendulum && model.has.arms ? " pendulum" : "");
  for (const auto& [name, list] : scene.lists)
    caption += fmt::format(",  {} = {}", name, abridged(joined_text(list), 16));
  for (const Variable& variable : model.variables) {
    const auto given = scene.values.find(variable.name);
    if (given != scene.values.end())
      caption += fmt::format(",  {} = {}", variable.label, abridged(given->second.text()));
  }
  if (scene.energy) caption += ",  energy = " + abridged(scene.energy->text());
  return caption;
}

}  // namespace

void draw_plots(Canvas& canvas, Rect box, std::span<const Plot> plots) {
  const auto aside = static_cast<int>(std::ranges::count_if(plots, &Plot::stands_aside));
  const float divide = aside > 0 ? 0.64F : 1;
  const std::array columns{Rect{box.min, box.at({divide, 1})}, Rect{box.at({divide, 0}), box.max}};
  const std::array counts{static_cast<int>(plots.size()) - aside, aside};
  std::array placed{0, 0};
  for (const Plot& plot : plots) {
    const std::size_t side = plot.stands_aside ? 1 : 0;
    draw_plot(
        canvas,
        columns.at(side).part(placed.at(side)++, {1, counts.at(side)}).inset(0.2F * canvas.em()),
        plot, true);
  }
}

void write_sheet(OutputFile&& file, const std::filesystem::path& name, const Scene& scene,
                 std::span<const Plot> plots, Size pixels, const std::string& toml) {
  const glm::ivec2 size(pixels.columns, pixels.rows);
  const float em = em_of(scene, text_size(size, 40, 12));
  const Page page = page_of(lettered_for(scene, name), size, em);
  const auto draw = [&](Canvas& canvas) {
    const Rect sheet{{0.5F * em, 2 * em}, Point(size) - Point(1.0F, 0.5F) * em};
    canvas.label({sheet.middle().x, 0.6F * em}, {0.5F, 0},
                 scene.title.empty() ? caption_of(scene) : scene.title, ink::text);
    draw_plots(canvas, sheet, plots);
  };
  if (is_vector_name(name)) {
    file.write(vector_figure(page, extension_of(name) == ".pdf", draw));
    return file.commit();
  }
  Image image(size.x, size.y, paper_colour(page.is_white));
  draw_on(image, em, draw, {0, 0}, page.is_white);
  write_png(std::move(file), image, toml, scene.dpi.value_or(Number()).value());
}

void draw_frame(Image& frame, double time, const std::function<void(Canvas&, Rect)>& draw) {
  std::ranges::fill(frame.pixels, ink::well);
  const float em = text_size({frame.width, frame.height}, 28, 12);
  draw_on(frame, em, [&](Canvas& canvas) {
    draw(canvas, {{0, 0}, {frame.width, frame.height}});
    canvas.label(Point(0.6F * em), {0, 0}, "t = " + clock_text(time, 2), ink::text);
  });
}

}  // namespace swingmap
