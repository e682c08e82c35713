#include "core/output/reports/fit_report.hpp"

#include <fmt/ranges.h>

#include "core/base/error.hpp"
#include "core/compute/fitting/best_fit.hpp"
#include "core/output/draw/swing_plots.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/output/reports/measures.hpp"
#include "core/physics/systems/typed_model.hpp"

namespace swingmap {
namespace {

std::vector<std::size_t> free_parameters(const Model& model, const std::string& names) {
  std::vector<std::size_t> free;
  for (const std::string& name :
       split(names.empty() ? usual_free_parameters(model) : names, ", ")) {
    if (name.empty() || name == "none") continue;
    // Start values are always fitted.
    if (const std::size_t i = model.index_of(name);
        i >= model.shown_size && std::ranges::count(free, i) == 0)
      free.push_back(i);
  }
  return free;
}

/// For drawing only: on straight lines between the rows.
Track track_of_recording(const Recording& recording, const Track& model) {
  Track track{model.model, model.interval, {}};
  const std::vector<double>& times = recording.times;
  for (std::size_t i = 0; i < model.states.size(); ++i) {
    const double time = std::min(model.time_of(i), times.back());
    const auto row = std::upper_bound(times.begin() + 1, times.end() - 1, time) - times.begin();
    State& state = track.states.emplace_back(model.states[i]);
    for (Eigen::Index j = 0; j < recording.values.cols(); ++j) {
      const double rate =
          (recording.values(row, j) - recording.values(row - 1, j)) / (times[row] - times[row - 1]);
      state[recording.variables[j]] = recording.values(row, j) + rate * (time - times[row]);
      if (const auto& speed = model.model->speeds[recording.variables[j]]) state[*speed] = rate;
    }
  }
  return track;
}

/// Plots the recording with the model's run, and finds where they part.
void compare_with_model(const Recording& recording, FitReport& report) {
  const Model& model = *report.scene.model;
  const AngleUnit unit = report.scene.angle_unit;
  const Variable& first = model.variables[recording.variables[0]];
  const double limit =
      first.is_angle() ? 0.1 : first.span * recording.units.of(recording.variables[0]) / 60;
  const TimeSpan span{0, recording.times.back(), recording.times.back()};
  Plot both = time_plot("recorded (dots) and fitted (lines)", span);
  Plot gaps = time_plot(titled("difference", first.unit), span);
  gaps.log_y = true;
  for (Eigen::Index j = 0; j < recording.values.cols(); ++j) {
    const std::size_t i = recording.variables[j];
    const bool is_angle = model.variables[i].is_angle();
    Series dots{"", arm_colour(j), {}, true};
    Series& gap = gaps.series.emplace_back(Series{"", arm_colour(j), {}});
    for (Eigen::Index row = 0; row < recording.values.rows(); ++row) {
      const double time = recording.times[row];
      const double value = recording.values(row, j);
      const double apart = report.model.track.at(time)[i] - value;
      dots.points.emplace_back(time, (is_angle ? wrapped(value) : value) *
                                         shown_per_unit(report.model.model->variables[i], unit));
      gap.points.emplace_back(time,
                              std::max(std::abs(is_angle ? wrapped(apart) : apart), 1e-5 * limit));
      // One stray point does not end a prediction.
      const auto last = std::span(gap.points).last(std::min<std::size_t>(3, gap.points.size()));
      if (last.size() == 3 &&
          std::ranges::all_of(last, [&](glm::dvec2 point) { return point.y > limit; }))
        report.holds_until = std::min(report.holds_until, last[0].x);
    }
    both.series.push_back(std::move(dots));
    const Swing fitted{title_of(model.variables[i], unit), arm_colour(j), &report.model,
                       &report.model.track};
    both.series.push_back(time_series(fitted, i, span, unit));
  }
  if (report.holds_until < never) gaps.mark = {report.holds_until, "prediction ends"};
  report.plots = {both, gaps};
  report.findings.push_back(fmt::format(
      "Run from its start, the fitted model stays within {:.2g}{} of the recording for {}{:.3g} s.",
      limit, first.is_angle() ? " rad" : "", report.holds_until < never ? "" : "all of its ",
      std::min(report.holds_until, span.to)));
}

/// Makes the scene's time 0 the moment at which its drive's own time is `clock`.
void start_drive_at(double clock, Scene& scene, Remarks& remarks) {
  const ModelRef model = scene.model;
  const Values values = centre_of(scene).values;
  if (const std::optional<double> period = model->drive_period(values))
    clock -= *period * std::floor(clock / *period);
  remarks.findings.push_back(fmt::format(
      "At the first fitted row, the drive is {:.4g} s on from its own start. The fitted scene "
      "begins there.",
      clock));
  if (model->has.text == nullptr) {
    const State then = adaptive_trajectory(*model, values)->state_at(clock);
    for (std::size_t i = model->shown_size; i < model->state_size; ++i)
      assign(scene.values, *model, model->variables[i].name, Number(then[i]));
  } else if (model->has_variable("t")) {
    assign(scene.values, *model, "t", Number(values[model->index_of("t")] + clock));
  } else {
    SystemText text = *model->has.text;
    text[SystemText::parameters] =
        trimmed(fmt::format("{}\nt = {}", trimmed(text[SystemText::parameters]), clock)) + '\n';
    scene.model = typed_model(text);
  }
}

void list_estimates(const Fit& fit, const Recording& recording, FitReport& report) {
  const Model& model = *report.scene.model;
  std::string csv = "name,value,error\n";
  std::vector<std::string_view> tangled;
  for (const auto& [i, value, error] : fit.estimates) {
    const Variable& variable = model.variables[i];
    csv += fmt::format("{},{},{}\n", variable.name, value, error);
    if (error == never) tangled.push_back(variable.name);
    report.findings.push_back(
        trimmed(fmt::format("{} = {} ± {} {}", variable.name, short_number(value, 6),
                            error == never ? "∞" : short_number(error, 2), variable.unit)));
  }
  report.set_table(csv);
  if (!tangled.empty())
    report.warnings.push_back(
        fmt::format("the recording can't tell apart, or does not depend on, {}. Other values would "
                    "fit as well: measure some of them, and free only the rest.",
                    fmt::join(tangled, ", ")));
  for (std::size_t j = 0; j < fit.rms.size(); ++j) {
    const Variable& variable = model.variables[recording.variables[j]];
    report.findings.push_back(
        fmt::format("The RMS error of {} is {}.", variable.name,
                    trimmed(fmt::format("{:.3g} {}", fit.rms[j], variable.unit))));
    if (fit.follows_poorly(recording, model, j))
      report.warnings.push_back(
          fmt::format("the model follows {} poorly, so these values are not to be trusted. Try a "
                      "nearer guess, more free parameters, or the compound model.",
                      variable.name));
  }
}

/// Makes the guess one cell, whose motion is as large as the recording's.
void take_units_from(Recording& recording, Scene& guess) {
  const Model& model = *guess.model;
  guess.size = {1, 1};
  for (Eigen::Index j = 0; j < recording.values.cols(); ++j) {
    const Variable& variable = model.variables[recording.variables[j]];
    Eigen::Index row = 0;
    recording.values.col(j).cwiseAbs().maxCoeff(&row);
    if (!variable.is_angle())
      assign(guess.values, model, variable.name, Number(recording.values(row, j)));
  }
  const View view(guess);
  for (std::size_t i = 0; i < model.shown_size; ++i)
    recording.units.state.push_back(view.span_of(i) / model.variables[i].span);
  // The fitted scene's map should show that motion too.
  if (guess.width || guess.height || recording.units.of(view.axes[0]) == 1) return;
  guess.width = Number(view.span_of(view.axes[0]));
  guess.height = Number(view.span_of(view.axes[1]));
}

}  // namespace

std::string usual_free_parameters(const Model& model) {
  if (!model.has.arms) return "none";
  const char* const friction = model.has_variable("friction1") ? "friction1" : "b";
  std::vector<std::string_view> names{"l1", "l2",     "l3",        "m2",       "m3",
                                      "i1", friction, "friction2", "friction3"};
  std::erase_if(names, [&](std::string_view name) { return !model.has_variable(name); });
  return fmt::format("{}", fmt::join(names, ","));
}

FitReport fit_report(const NumberTable& table, const RecordingOrder& order, Scene guess,
                     const std::string& free, const Progress& progress) {
  check_measurable(guess, "a fit");
  guess.energy.reset();
  FitQuestion question{guess, free_parameters(*guess.model, free)};
  std::vector<std::size_t> spare = free_parameters(*guess.model, "");
  std::erase_if(spare, [&](std::size_t i) { return std::ranges::count(question.free, i) > 0; });
  Remarks remarks;
  FittedRecording found;
  blaming(table.name, [&] {
    Recording read = recording_in(table, *guess.model, order, remarks);
    if (guess.model->has.units && !read.has_joints) take_units_from(read, question.guess);
    found = best_fit(read, order, question, spare, remarks, stage_of(progress, 0, 0.95));
  });
  const Recording& recording = found.recording;
  const Fit& fit = found.fit;
  FitReport report;
  report.rms = std::ranges::max(fit.rms);
  report.scene = fit.applied_to(found.question.guess);
  if (fit.clock != 0) start_drive_at(fit.clock, report.scene, remarks);
  report.warnings = remarks.doubts;
  report.scene.pins.clear();
  report.scene.size = guess.size;
  report.scene.time = Number(recording.times[recording.fitted_rows - 1]);
  if (guess.title.empty()) report.scene.title = "Fitted to " + table.name;
  const Model& model = *report.scene.model;
  report.model = pose_of(report.scene);
  const double interval =
      std::max(smooth_interval(model, report.model.values), recording.times.back() / 1e6);
  report.model.track = accurate_track(model, report.model.values, recording.times.back() + interval,
                                      interval, stage_of(progress, 0.95, 1));
  report.recorded = track_of_recording(recording, report.model.track);
  compare_with_model(recording, report);
  list_estimates(fit, recording, report);
  report.findings.push_back(fmt::format("That is from {} rows, between {:g} and {:g} s.", fit.rows,
                                        recording.first_time,
                                        recording.first_time + recording.times[fit.rows - 1]));
  report.findings.insert(report.findings.end(), remarks.findings.begin(), remarks.findings.end());
  if (fit.pieces > 1)
    report.warnings.push_back(
        fmt::format("no single run follows all of that, as is usual in chaos, so it is fitted in "
                    "{} pieces and the RMS is theirs. For one run, fit a shorter range of times.",
                    fit.pieces));
  if (fit.rows < recording.fitted_rows)
    report.warnings.emplace_back(
        "the rest of the rows were too many to use. Choose a range of times to fit those.");
  return report;
}

}  // namespace swingmap
