#include "core/output/draw/plot.hpp"

#include <cmath>
#include <glm/geometric.hpp>

#include <glm/common.hpp>
#include "core/output/draw/ticks.hpp"

namespace swingmap {
namespace {

glm::dvec2 fitted_range(const Plot& plot, int axis, bool log) {
  glm::dvec2 range(never, -never);
  for (const Series& series : plot.series) {
    for (const glm::dvec2 point : series.points) {
      if (log && !(point[axis] > 0)) continue;
      range = {std::fmin(range.x, point[axis]), std::fmax(range.y, point[axis])};
    }
  }
  if (!(range.x <= range.y) || !std::isfinite(range.y - range.x))
    return log ? glm::dvec2(1e-3, 1) : glm::dvec2(-1, 1);
  if (log) return {range.x / 2, range.y * 2};
  const double margin = std::max(0.06 * (range.y - range.x), 1e-15 + 1e-9 * std::abs(range.y));
  return {range.x - margin, range.y + margin};
}

std::vector<Tick> x_ticks(const Plot& plot, glm::dvec2 range, double wanted) {
  if (plot.x_names.empty()) return plain_ticks(range.x, range.y, wanted, plot.log_x);
  std::vector<Tick> ticks;
  ticks.reserve(plot.x_names.size());
  for (const std::string& name : plot.x_names) {
    ticks.push_back(
        {static_cast<float>(ticks.size()) / static_cast<float>(plot.x_names.size() - 1), name});
  }
  return ticks;
}

void draw_dashes(Canvas& canvas, std::span<const Point> run, Rgba colour, float width) {
  const float dash = 0.4F * canvas.em();
  float gone = 0;  // In dashes and gaps.
  for (std::size_t i = 1; i < run.size(); ++i) {
    const float length = std::min(glm::distance(run[i - 1], run[i]) / dash, 1e4F);
    const auto at = [&](float along) {
      return glm::mix(run[i - 1], run[i], std::clamp((along - gone) / length, 0.0F, 1.0F));
    };
    for (auto k = static_cast<int>(gone / 2);
         length > 0 && static_cast<float>(2 * k) < gone + length; ++k) {
      const auto start = static_cast<float>(2 * k);
      if (start + 1 > gone) canvas.polyline(std::array{at(start), at(start + 1)}, colour, width);
    }
    gone += length;
  }
}

template <class Place>
void draw_series(Canvas& canvas, const Series& series, const Place& place) {
  std::vector<Point> run;
  const auto flush = [&] {
    const float width = std::max(1.0F, std::round(canvas.em() / 13));
    if (run.size() > 1 && series.dashed) draw_dashes(canvas, run, series.colour, width);
    if (run.size() > 1 && !series.dashed) canvas.polyline(run, series.colour, width);
    run.clear();
  };
  for (const glm::dvec2& point : series.points) {
    const Point at = place(point);
    if (!std::isfinite(at.x + at.y)) {
      flush();
    } else if (run.empty() || glm::distance(run.back(), at) > 2 ||
               &point == &series.points.back()) {
      run.push_back(at);
    }
  }
  if (series.marks_end && !run.empty()) canvas.disc(run.back(), 0.2F * canvas.em(), series.colour);
  flush();
}

/// Dots lie under lines. The more there are, the finer they get.
template <class Place>
void draw_all_series(Canvas& canvas, Rect area, const Plot& plot, const Place& place) {
  std::vector<Dots> sets;
  float count = 0;
  for (const Series& series : plot.series) {
    if (!series.dots) continue;
    Dots& dots = sets.emplace_back(Dots{series.colour, {}});
    for (const glm::dvec2 point : series.points) {
      if (const Point at = place(point); area.holds(at)) dots.places.push_back(at);
    }
    count += static_cast<float>(dots.places.size());
  }
  const float side = std::clamp(6 / std::sqrt(count + 1), 0.09F, count < 50 ? 0.4F : 0.22F);
  canvas.scatter(area, sets, std::max(1.0F, (count > 100'000 ? 0.05F : side) * canvas.em()));
  for (const Series& series : plot.series) {
    if (!series.dots) draw_series(canvas, series, place);
  }
}

}  // namespace

void draw_plot(Canvas& canvas, Rect box, const Plot& plot, bool roomy) {
  const float em = canvas.em();
  const glm::dvec2 x = plot.x_range ? *plot.x_range : fitted_range(plot, 0, plot.log_x);
  const glm::dvec2 y = plot.y_range ? *plot.y_range : fitted_range(plot, 1, plot.log_y);
  const Rect area{glm::round(box.min + Point(3.2F, 1.25F) * em),
                  glm::round(box.max - Point(0.5F, roomy ? 2.3F : 1.3F) * em)};
  if (area.size().x < em || area.size().y < em) return;
  canvas.fill(area, ink::well);

  const float title_edge = area.max.x - canvas.width_of(plot.x_title) - 0.4F * em;
  for (const Tick& tick : x_ticks(plot, x, area.size().x / ((roomy ? 5 : 3.2F) * em))) {
    const Point foot = glm::round(area.at({tick.share, 1}));
    canvas.fill({{foot.x, area.min.y}, foot + Point(canvas.hair(), 0)}, ink::grid);
    if (!roomy && !plot.x_title.empty() && foot.x + canvas.width_of(tick.label) / 2 > title_edge)
      continue;
    canvas.label(foot + Point(0, 0.1F * em), {0.5F, 0}, tick.label, ink::dim);
  }
  for (const Tick& tick :
       plain_ticks(y.x, y.y, area.size().y / ((roomy ? 2 : 1.25F) * em), plot.log_y)) {
    const Point left = glm::round(area.at({0, 1 - tick.share}));
    canvas.fill({left, {area.max.x, left.y + canvas.hair()}}, ink::grid);
    canvas.label(left - Point(0.25F * em, 0), {1, 0.5F}, tick.label, ink::dim);
  }
  canvas.label(area.at({roomy ? 0.5F : 1, 1}) + Point(0, (roomy ? 1.2F : 0.1F) * em),
               {roomy ? 0.5F : 1, 0}, plot.x_title, ink::text);
  canvas.label({area.min.x, box.min.y + 0.1F * em}, {0, 0}, plot.y_title, ink::text);
  float right = area.max.x;
  for (auto series = plot.series.rbegin(); series != plot.series.rend(); ++series) {
    const float width = canvas.width_of(series->name);
    if (series->name.empty() || right - width < area.min.x + canvas.width_of(plot.y_title) + em)
      continue;
    canvas.label({right, box.min.y + 0.1F * em}, {1, 0}, series->name, series->colour);
    right -= width + 0.6F * em;
  }

  const auto share = [](double value, glm::dvec2 range, bool log) {
    return log ? std::log(value / range.x) / std::log(range.y / range.x)
               : (value - range.x) / (range.y - range.x);
  };
  const auto place = [&](glm::dvec2 point) {
    return area.at(Point(share(point.x, x, plot.log_x), 1 - share(point.y, y, plot.log_y)));
  };
  canvas.clip(area);
  for (const glm::dvec2 range : plot.shaded) {
    canvas.fill({place({x.x, range.y}), place({x.y, range.x})}, ink::warning.faded(0.18F));
  }
  draw_all_series(canvas, area, plot, place);
  for (const auto& [point, caption] : plot.notes) {
    const Point at = place(point);
    const Point side = glm::step(area.middle(), at);
    canvas.disc(at, 0.25F * em, ink::text);
    canvas.label(at + (0.3F - 0.6F * side) * em, side, caption, ink::text);
  }
  if (plot.mark && plot.mark->first >= x.x && plot.mark->first <= x.y) {
    const float at = std::round(place({plot.mark->first, y.y}).x);
    const float side = at > area.middle().x ? 1 : 0;
    canvas.fill({{at, area.min.y}, {at + canvas.hair(), area.max.y}}, ink::error);
    canvas.label({at + (0.3F - 0.6F * side) * em, area.min.y}, {side, 0}, plot.mark->second,
                 ink::error);
  }
  canvas.unclip();
  if (roomy)
    canvas.polyline(std::array{area.min, area.at({1, 0}), area.max, area.at({0, 1}), area.min},
                    ink::dim, canvas.hair());
}

}  // namespace swingmap
