#include "core/output/draw/swing_plots.hpp"

#include <fmt/format.h>

#include "core/base/angles.hpp"

namespace swingmap {
namespace {

/// `point_at(state, time)` at each sample in the span. The line breaks where the angle
/// `wrapping`, if any, passes the top.
template <class PointAt>
Series sampled(const Swing& swing, TimeSpan span, std::optional<std::size_t> wrapping,
               const PointAt& point_at) {
  const Track& track = *swing.track;
  Series series{swing.name, swing.colour, {}};
  const auto first = static_cast<std::size_t>(std::ceil(span.from / track.interval));
  for (std::size_t i = first; i < track.states.size() && track.time_of(i) <= span.now; ++i) {
    const auto turn = [&](std::size_t sample) {
      return std::round(track.states[sample][*wrapping] / two_pi);
    };
    if (wrapping && i > first && turn(i) != turn(i - 1)) series.points.emplace_back(blown_up);
    series.points.push_back(point_at(track.states[i], track.time_of(i)));
  }
  return series;
}

}  // namespace

double per_radian(AngleUnit unit) { return unit == AngleUnit::degrees ? 180 / pi : 1; }

Series time_series(const Swing& swing, std::size_t variable, TimeSpan span, AngleUnit unit) {
  const bool is_angle = swing.study->model->variables[variable].is_angle();
  return sampled(swing, span, is_angle ? std::optional(variable) : std::nullopt,
                 [&](const State& state, double time) {
                   return glm::dvec2(time, is_angle ? wrapped(state[variable]) * per_radian(unit)
                                                    : state[variable]);
                 });
}

Series phase_series(const Swing& swing, std::size_t arm, TimeSpan span, AngleUnit unit) {
  Series series = sampled(swing, span, 2 * arm, [&](const State& state, double /*time*/) {
    return glm::dvec2(wrapped(state[2 * arm]) * per_radian(unit), state[2 * arm + 1]);
  });
  series.marks_end = true;
  return series;
}

Series energy_series(const Swing& swing, TimeSpan span) {
  const Study& study = *swing.study;
  const Constants constants = study.model->constants(study.values);
  return sampled(swing, span, std::nullopt, [&](const State& state, double time) {
    return glm::dvec2(time, study.model->energy(constants, state.data()) - study.energy);
  });
}

Series separation_series(const Swing& swing, const Swing& reference, TimeSpan span) {
  const Track& one = *swing.track;
  const Track& other = *reference.track;
  const auto in_doubles = [&](const State& state, double time) {
    return glm::dvec2(time, angle_gap(*swing.study->model, state.data(), other.at(time).data()));
  };
  const std::size_t count = std::min(one.exact_angles.size(), other.exact_angles.size());
  if (count == 0 || one.interval != other.interval) {
    return sampled(swing, span, std::nullopt, in_doubles);
  }
  // Deep neighbours are the same double for most of their run.
  Series series{swing.name, swing.colour, {}};
  for (std::size_t i = 0; i < count && one.time_of(i * Track::exact_stride) <= span.now; ++i) {
    double gap = 0;
    for (std::size_t arm = 0; arm < one.exact_angles[i].size(); ++arm) {
      const double apart = (one.exact_angles[i][arm] - other.exact_angles[i][arm]).toDouble();
      gap = std::max(gap, std::abs(wrapped(apart)));
    }
    series.points.emplace_back(one.time_of(i * Track::exact_stride), gap);
  }
  return series;
}

Series section_series(const Swing& swing, AngleUnit unit) {
  Series series{swing.name, swing.colour, swing.study->section, true};
  for (glm::dvec2& point : series.points) point.x *= per_radian(unit);
  return series;
}

Plot time_plot(std::string y_title, TimeSpan span) {
  Plot plot;
  plot.x_title = "t (s)";
  plot.y_title = std::move(y_title);
  plot.x_range = {span.from, span.to};
  return plot;
}

std::string title_of(std::string_view label, const Variable& variable, AngleUnit unit) {
  return fmt::format("{} ({})", label,
                     variable.is_angle() && unit == AngleUnit::degrees ? "°" : variable.unit);
}

}  // namespace swingmap
