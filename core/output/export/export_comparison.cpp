#include "core/output/export/export_comparison.hpp"

#include <fmt/format.h>

#include "core/output/draw/comparison.hpp"
#include "core/output/draw/image_canvas.hpp"
#include "core/output/export/thumbnail.hpp"
#include "core/output/formats/csv.hpp"

namespace swingmap {

Image comparison_picture(std::span<const Swing> swings, AngleUnit unit,
                         std::span<const Scene> close_ups) {
  using Panel = Comparison::Panel;
  constexpr float em = 20;
  constexpr float width = 1920;
  const double duration = swings.front().track->duration();
  Comparison comparison{swings, {0, duration, duration}, unit};
  std::map<std::size_t, Rect> boxes;
  if (!close_ups.empty()) comparison.beside = [&](std::size_t i, Rect box) { boxes[i] = box; };
  const float strip = swings.size() > 8 ? 600 : 400;
  const float table = Comparison::table_row * em * static_cast<float>(swings.size());
  Image image(static_cast<int>(width), static_cast<int>(strip + 880 + table + 5 * em), ink::paper);
  draw_on(image, em, [&](Canvas& canvas) {
    float y = em;
    const auto band = [&](float height) {
      const Rect rect{{em, y}, {width - em, y + height}};
      y += height + em;
      return rect;
    };
    comparison.draw(canvas, band(strip), Panel::side_by_side);
    const Rect plots = band(880 + em);
    int pane = 0;
    for (const Panel panel :
         {Panel::time_plots, Panel::phase_portraits, Panel::separation, Panel::section}) {
      comparison.draw(canvas, plots.part(pane++, {2, 2}).inset(em / 3), panel);
    }
    comparison.draw(canvas, band(table), Panel::table);
  });
  for (const auto& [index, box] : boxes) {
    const int side = static_cast<int>(std::min(box.size().x, box.size().y));
    const Image close_up = thumbnail_of(close_ups[index], {side, side}, ignore_progress);
    const glm::ivec2 corner = glm::ivec2(box.middle()) - side / 2;
    for (int row = 0; row < close_up.height; ++row)
      std::copy_n(&close_up.at(0, row), close_up.width, &image.at(corner.x, corner.y + row));
  }
  draw_on(image, em, [&](Canvas& canvas) {
    for (const auto& entry : boxes) Comparison::mark_start(canvas, entry.second);
  });
  return image;
}

std::string comparison_csv(std::span<const Swing> swings) {
  const Model& model = *swings.front().study->model;
  const Track& clock = *swings.front().track;
  std::string csv =
      fmt::format("pin,name,t,{},energy,period,lyapunov,first_flip\n", state_columns(model));
  for (std::size_t pin = 0; pin < swings.size(); ++pin) {
    const Study& study = *swings[pin].study;
    const Constants constants = model.constants(study.values);
    // Each is run again to these very times, since interpolating would lose digits. A deep run
    // can't be repeated in doubles, and keeps its own times.
    const Track track = !study.track.exact_angles.empty()
                            ? study.track
                            : accurate_track(model, study.values,
                                             clock.duration() - clock.interval / 2, clock.interval);
    const std::string measured =
        fmt::format("{},{},{}", study.period ? fmt::format("{}", *study.period) : "",
                    study.lyapunov, study.first_flip);
    for (std::size_t i = 0; i < track.states.size(); ++i) {
      const double* const state = track.states[i].data();
      csv += fmt::format("{},{},{},{},{},{}\n", pin + 1, csv_text(swings[pin].name),
                         track.time_of(i), csv_numbers({state, model.shown_size}),
                         model.energy(constants, state, track.time_of(i)), measured);
    }
  }
  return csv;
}

}  // namespace swingmap
