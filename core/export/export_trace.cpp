#include "core/export/export_trace.hpp"

#include <fmt/core.h>

#include "core/draw/image_canvas.hpp"
#include "core/draw/swing_plots.hpp"
#include "core/math/scalar.hpp"

namespace swingmap {
namespace {

float text_size(const Image& image, float lines) {
  return std::round(std::max(12.0F, static_cast<float>(std::min(image.width, image.height)) / lines));
}

/// State variables `first`, `first` + 2 and so on up to `end`, in one plot.
Plot plot_of(const Swing& swing, const char* name, std::size_t first, std::size_t end, AngleUnit unit) {
  const Model& model = *swing.study->model;
  const Track& track = *swing.track;
  const bool in_degrees = model.variables[first].is_angle() && unit == AngleUnit::degrees;
  Plot plot = time_plot(title_of(name, model.variables[first], unit), {0, std::max(track.duration(), 1e-9)});
  plot.x_title = "time (s)";
  for (std::size_t i = first; i < end; i += 2) {
    Series& series = plot.series.emplace_back(Series{std::string(model.variables[i].label), arm_colour((i - first) / 2), {}});
    for (std::size_t sample = 0; sample < track.states.size(); ++sample) {
      series.points.emplace_back(track.time_of(sample), track.states[sample][i] * (in_degrees ? 180 / pi : 1));
    }
  }
  return plot;
}

}  // namespace

Image trace_picture(const Swing& swing, AngleUnit unit, Size pixels) {
  const Model& model = *swing.study->model;
  const std::size_t angles_end = 2 * model.angles;
  std::vector<Plot> plots{plot_of(swing, "angle", 0, angles_end, unit),
                          plot_of(swing, "angular velocity", 1, angles_end, unit)};
  if (model.shown_size > angles_end) {
    plots.push_back(plot_of(swing, "length", angles_end, model.shown_size, unit));
    plots.push_back(plot_of(swing, "rate of lengthening", angles_end + 1, model.shown_size, unit));
  }
  Image image(pixels.columns, pixels.rows, ink::paper);
  const float em = text_size(image, 40);
  draw_on(image, em, [&](Canvas& canvas) {
    const Rect sheet{{0.5F * em, 2 * em}, Point(image.width, image.height) - 0.5F * em};
    canvas.label({sheet.middle().x, 0.6F * em}, {0.5F, 0}, swing.name, ink::text);
    const auto count = static_cast<int>(plots.size());
    for (int i = 0; i < count; ++i) draw_plot(canvas, sheet.part(i, {1, count}).inset(0.2F * em), plots[i]);
  });
  return image;
}

void draw_trace_frame(const Swing& swing, double time, Image& frame) {
  std::fill(frame.pixels.begin(), frame.pixels.end(), ink::well);
  const float em = text_size(frame, 28);
  draw_on(frame, em, [&](Canvas& canvas) {
    const Rig rig(canvas, {{0, 0}, {frame.width, frame.height}}, {&swing, 1});
    rig.draw_guides();
    const double trail = 100 * smooth_interval(*swing.study->model, swing.study->values);
    rig.draw_path(swing, std::max(0.0, time - trail), time, true);
    rig.draw_arms(swing, time);
    canvas.label(Point(0.6F * em), {0, 0}, fmt::format("t = {:.2f} s", time), ink::text);
  });
}

}  // namespace swingmap
