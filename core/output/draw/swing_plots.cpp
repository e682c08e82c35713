#include "core/output/draw/swing_plots.hpp"

#include <algorithm>

#include "core/base/angles.hpp"
#include "core/output/draw/ticks.hpp"

namespace swingmap {
namespace {

double as_plotted(const Model& model, const State& state, std::size_t i, AngleUnit unit) {
  return (model.variables[i].is_angle() ? wrapped(state[i]) : state[i]) *
         shown_per_unit(model.variables[i], unit);
}

/// `point_at(state, time)` at each sample in the span. The line breaks where an angle among
/// the `shown` variables passes the top.
template <class PointAt>
Series sampled(const Swing& swing, TimeSpan span, std::span<const std::size_t> shown,
               const PointAt& point_at) {
  const Track& track = *swing.track;
  Series series{swing.name, swing.colour, {}};
  const auto first = static_cast<std::size_t>(std::ceil(span.from / track.interval));
  for (std::size_t i = first; i < track.states.size() && track.time_of(i) <= span.now; ++i) {
    const auto wraps = [&](std::size_t variable) {
      const auto turn = [&](std::size_t sample) {
        return std::round(track.states[sample][variable] / two_pi);
      };
      return track.model->variables[variable].is_angle() && turn(i) != turn(i - 1);
    };
    if (i > first && std::ranges::any_of(shown, wraps)) series.points.emplace_back(blown_up);
    series.points.push_back(point_at(track.states[i], track.time_of(i)));
  }
  return series;
}

}  // namespace

Series time_series(const Swing& swing, std::size_t variable, TimeSpan span, AngleUnit unit) {
  return sampled(swing, span, {&variable, 1}, [&](const State& state, double time) {
    return glm::dvec2(time, as_plotted(*swing.study->model, state, variable, unit));
  });
}

std::vector<std::array<std::size_t, 2>> phase_pairs(const Model& model) {
  std::vector<std::array<std::size_t, 2>> pairs;
  for (std::size_t k = 0; k < model.watched.size() && model.state_size > 1; ++k) {
    const std::size_t i = model.watched[k];
    if (const auto& speed = model.speeds[i]) {
      pairs.push_back({i, *speed});
    } else {
      pairs.push_back(++k < model.watched.size() ? std::array{i, model.watched[k]}
                                                 : std::array{model.watched[0], i});
    }
  }
  return pairs;
}

std::vector<VariableGroup> variable_groups(const Model& model, AngleUnit unit) {
  std::vector<VariableGroup> groups{{"angle", {}},
                                    {"angular velocity", {}},
                                    {model.has.arms ? "length" : "value", {}},
                                    {model.has.arms ? "rate of lengthening" : "speed", {}}};
  for (std::size_t i = 0; i < model.shown_size; ++i) {
    const bool is_speed = i > 0 && model.speeds[i - 1] == i;
    groups[(model.variables[is_speed ? i - 1 : i].is_angle() ? 0 : 2) + (is_speed ? 1 : 0)]
        .members.push_back(i);
  }
  std::erase_if(groups, [](const VariableGroup& group) { return group.members.empty(); });
  for (VariableGroup& group : groups)
    group.title = title_of(group.title, model.variables[group.members[0]], unit);
  return groups;
}

Series phase_series(const Swing& swing, std::array<std::size_t, 2> pair, TimeSpan span,
                    AngleUnit unit) {
  const Model& model = *swing.study->model;
  Series series = sampled(swing, span, pair, [&](const State& state, double /*time*/) {
    return glm::dvec2(as_plotted(model, state, pair[0], unit),
                      as_plotted(model, state, pair[1], unit));
  });
  series.marks_end = true;
  return series;
}

Series energy_series(const Swing& swing, TimeSpan span) {
  const Study& study = *swing.study;
  const Constants constants = study.model->constants(study.values);
  return sampled(swing, span, {}, [&](const State& state, double time) {
    return glm::dvec2(time, study.model->energy(constants, state.data(), time) - study.energy);
  });
}

Series separation_series(const Swing& swing, const Swing& reference, TimeSpan span) {
  const Track& one = *swing.track;
  const Track& other = *reference.track;
  const std::size_t count = std::min(one.exact_angles.size(), other.exact_angles.size());
  if (count == 0 || one.interval != other.interval) {
    return sampled(swing, span, {}, [&](const State& state, double time) {
      return glm::dvec2(time, angle_gap(*swing.study->model, state.data(), other.at(time).data()));
    });
  }
  // Deep neighbours are the same double for most of their run.
  Series series{swing.name, swing.colour, {}};
  for (std::size_t i = 0; i < count && one.time_of(i * Track::exact_stride) <= span.now; ++i) {
    double gap = 0;
    for (std::size_t arm = 0; arm < one.exact_angles[i].size(); ++arm) {
      const double apart = (one.exact_angles[i][arm] - other.exact_angles[i][arm]).to_double();
      const bool is_angle = one.model->variables[one.model->watched[arm]].is_angle();
      gap = std::max(gap, std::abs(is_angle ? wrapped(apart) : apart));
    }
    series.points.emplace_back(one.time_of(i * Track::exact_stride), gap);
  }
  return series;
}

Series section_series(const Swing& swing, AngleUnit unit) {
  Series series{swing.name, swing.colour, swing.study->section, true};
  const Model& model = *swing.study->model;
  for (int axis = 0; axis < 2 && !series.points.empty(); ++axis) {
    const Variable& variable = model.variables[SectionPlane::of(model).value().shown.at(axis)];
    for (glm::dvec2& point : series.points) point[axis] *= shown_per_unit(variable, unit);
  }
  return series;
}

Plot time_plot(std::string y_title, TimeSpan span) {
  return {"t (s)", std::move(y_title), {}, glm::dvec2(span.from, span.to)};
}

std::string title_of(std::string_view label, const Variable& variable, AngleUnit unit) {
  return titled(label, shown_unit(variable, unit));
}

}  // namespace swingmap
