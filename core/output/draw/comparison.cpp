#include "core/output/draw/comparison.hpp"

#include <fmt/ranges.h>

#include "core/base/text.hpp"
#include "core/output/draw/ticks.hpp"

namespace swingmap {
namespace {

/// The columns and rows that give `count` panes of this shape the most room.
glm::ivec2 best_grid(int count, Point size, float aspect) {
  glm::ivec2 best(1, count);
  float best_side = 0;
  for (int columns = 1; columns <= count; ++columns) {
    const int rows = (count + columns - 1) / columns;
    const float side =
        std::min(size.x / static_cast<float>(columns) / aspect, size.y / static_cast<float>(rows));
    if (side > best_side) best = {columns, rows};
    best_side = std::max(best_side, side);
  }
  return best;
}

/// A periodic orbit shows its whole figure; anything else, its last few seconds.
void draw_with_path(const Rig& rig, const Swing& swing, double now) {
  if (const std::optional<double> period = swing.study->period) {
    rig.draw_path(swing, 0, std::min(now, *period / 2), false);
    // Unless it started from rest, the second half is a new path.
    const Model& model = *swing.study->model;
    const auto moves = [&](const auto& speed) {
      return speed && swing.track->states[0][*speed] != 0;
    };
    if (std::ranges::any_of(model.speeds, moves) || model.angles.size() == 1 || !model.has.arms) {
      rig.draw_path(swing, *period / 2, std::min(now, *period), false);
    }
  } else {
    rig.draw_path(swing, std::max(0.0, now - 250 * swing.track->interval), now, true);
  }
  rig.draw_arms(swing, now);
}

void draw_side_by_side(Canvas& canvas, Rect box, const Comparison& comparison) {
  const auto count = static_cast<int>(comparison.swings.size());
  const float em = canvas.em();
  const glm::ivec2 grid = best_grid(count, box.size(), comparison.beside ? 1.7F : 0.85F);
  for (int i = 0; i < count; ++i) {
    const Swing& swing = comparison.swings[i];
    const Rect pane = box.part(i, grid).inset(2 * canvas.hair());
    const std::string verdict = swing.study->verdict.headline(swing.study->period);
    canvas.clip(pane);
    canvas.fill(pane, ink::well);
    canvas.label(pane.min + 0.3F * em, {0, 0}, swing.name, swing.colour);
    canvas.label(
        pane.min + Point(0.3F, 1.4F) * em, {0, 0},
        canvas.width_of(verdict) < pane.size().x - em / 2 ? verdict : split(verdict, ":,").front(),
        ink::dim);
    const Rect below{pane.min + Point(0, 2.4F * em), pane.max};
    const glm::ivec2 halves = below.size().x > below.size().y ? glm::ivec2(2, 1) : glm::ivec2(1, 2);
    const Rig rig(canvas, comparison.beside ? below.part(0, halves) : below, comparison.swings);
    rig.draw_guides();
    draw_with_path(rig, swing, comparison.span.now);
    if (comparison.beside) comparison.beside(i, below.part(1, halves).inset(0.3F * em));
    canvas.unclip();
  }
}

void draw_overlaid(Canvas& canvas, Rect box, const Comparison& comparison) {
  canvas.fill(box, ink::well);
  const Rig rig(canvas, box, comparison.swings);
  rig.draw_guides();
  Point legend = box.min + 0.3F * canvas.em();
  for (const Swing& swing : comparison.swings) {
    draw_with_path(rig, swing, comparison.span.now);
    if (legend.y + canvas.em() < box.max.y) canvas.label(legend, {0, 0}, swing.name, swing.colour);
    legend.y += 1.1F * canvas.em();
  }
}

void draw_per_arm(Canvas& canvas, Rect box, const Comparison& comparison, bool phase) {
  const Model& model = *comparison.swings.front().study->model;
  const auto title = [&](std::size_t i) { return title_of(model.variables[i], comparison.unit); };
  constexpr std::size_t most_panes = 4;
  const std::vector<std::array<std::size_t, 2>> pairs = phase_pairs(model);
  const auto panes =
      static_cast<int>(std::min(phase ? pairs.size() : model.watched.size(), most_panes));
  for (int pane = 0; pane < panes; ++pane) {
    Plot plot = phase ? Plot{title(pairs[pane][0]), title(pairs[pane][1])}
                      : time_plot(title(model.watched[pane]), comparison.span);
    for (const Swing& swing : comparison.swings) {
      plot.series.push_back(
          phase ? phase_series(swing, pairs[pane], comparison.span, comparison.unit)
                : time_series(swing, model.watched[pane], comparison.span, comparison.unit));
      if (phase) plot.series.back().name.clear();
    }
    draw_plot(canvas,
              box.part(pane, phase && box.size().x > box.size().y ? glm::ivec2(panes, 1)
                                                                  : glm::ivec2(1, panes)),
              plot);
  }
  if (panes == 0)
    canvas.label(box.middle(), {0.5F, 0.5F}, "A portrait needs two variables", ink::dim);
}

void draw_section(Canvas& canvas, Rect box, const Comparison& comparison) {
  const Model& model = *comparison.swings.front().study->model;
  const std::optional<SectionPlane> plane = SectionPlane::of(model);
  if (!plane)
    return canvas.label(box.middle(), {0.5F, 0.5F}, "A section needs more variables", ink::dim);
  const auto title = [&](std::size_t i) { return title_of(model.variables[i], comparison.unit); };
  const Variable& crossing = model.variables[plane->crossing.value_or(0)];
  const std::string when =
      plane->crossing ? fmt::format("at {} = {:g}", crossing.label, crossing.middle.value_or(0))
                      : "at the drive's peaks";
  Plot plot{title(plane->shown[0]), title(plane->shown[1]) + " " + when};
  for (const Swing& swing : comparison.swings)
    plot.series.push_back(section_series(swing, comparison.unit));
  draw_plot(canvas, box, plot);
}

void draw_separation(Canvas& canvas, Rect box, const Comparison& comparison) {
  const Swing& reference = comparison.swings.front();
  const TimeSpan whole{0, reference.track->duration(), comparison.span.now};
  const bool has_arms = reference.study->model->has.arms != nullptr;
  const bool in_degrees = has_arms && comparison.unit == AngleUnit::degrees;
  Plot plot = time_plot(
      titled("gap from " + reference.name, in_degrees ? "°" : (has_arms ? "rad" : "")), whole);
  plot.log_y = true;
  for (const Swing& swing : comparison.swings.subspan(1)) {
    plot.series.push_back(separation_series(swing, reference, whole));
    for (glm::dvec2& point : plot.series.back().points) point.y *= in_degrees ? 180 / pi : 1;
  }
  draw_plot(canvas, box, plot);
  if (plot.series.empty())
    canvas.label(box.middle(), {0.5F, 0.5F}, "Pin a second pendulum", ink::dim);
}

/// What moves, but for the speeds of a start from rest.
std::string start_text(const Study& study, AngleUnit unit) {
  const Model& model = *study.model;
  std::vector<std::string> values;
  for (std::size_t i = 0; i < model.shown_size; ++i) {
    const Variable& variable = model.variables[i];
    if (model.is_watched(i) || study.values[i] != 0)
      values.push_back(fmt::format("{} {}", variable.label,
                                   with_unit(variable, unit, big(study.values[i]), 1e-5)));
  }
  return fmt::format("From {}", fmt::join(values, ", "));
}

void draw_table(Canvas& canvas, Rect box, const Comparison& comparison) {
  const float em = canvas.em();
  Point corner = box.min + Point(0.3F, 0.2F) * em;
  float indent = 0;
  for (const Swing& swing : comparison.swings)
    indent = std::max(indent, std::min(canvas.width_of(swing.name), 0.3F * box.size().x));
  for (const Swing& swing : comparison.swings) {
    const Study& study = *swing.study;
    canvas.clip({corner, {corner.x + indent, box.max.y}});
    canvas.label(corner, {0, 0}, swing.name, swing.colour);
    canvas.unclip();
    canvas.label(corner + Point(indent + 0.6F * em, 0), {0, 0},
                 study.verdict.headline(study.period), ink::text);
    const std::string flip =
        study.first_flip == never
            ? "no flip in " + clock_text(swing.track->duration(), 0)
            : fmt::format("first flip at {} s", short_number(study.first_flip, 3));
    std::vector<std::string> facts;
    if (!std::isnan(study.energy))
      facts.push_back(trimmed(
          fmt::format("Energy {} {}", short_number(study.energy, 5), study.model->energy_unit())));
    if (!study.model->angles.empty()) facts.push_back(flip);
    canvas.label(corner + Point(0, 1.2F * em), {0, 0}, fmt::format("{}", fmt::join(facts, "; ")),
                 ink::dim);
    canvas.label(corner + Point(0, 2.4F * em), {0, 0}, start_text(study, comparison.unit),
                 ink::dim);
    corner.y += Comparison::table_row * em;
    const float rule = corner.y - 0.3F * em;
    canvas.fill({{box.min.x, rule}, {box.max.x, rule + canvas.hair()}}, ink::grid);
  }
}

}  // namespace

void Comparison::mark_start(Canvas& canvas, Rect box) {
  canvas.disc(box.middle(), 0.2F * canvas.em(), ink::well);
  canvas.disc(box.middle(), 0.12F * canvas.em(), ink::text);
}

void Comparison::draw(Canvas& canvas, Rect box, Panel panel) const {
  switch (panel) {
    case Panel::side_by_side:
      return draw_side_by_side(canvas, box, *this);
    case Panel::overlaid:
      return draw_overlaid(canvas, box, *this);
    case Panel::time_plots:
    case Panel::phase_portraits:
      return draw_per_arm(canvas, box, *this, panel == Panel::phase_portraits);
    case Panel::section:
      return draw_section(canvas, box, *this);
    case Panel::separation:
      return draw_separation(canvas, box, *this);
    case Panel::table:
      return draw_table(canvas, box, *this);
  }
}

}  // namespace swingmap
