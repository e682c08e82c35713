#include "app/commands/commands.hpp"
#include "app/commands/table_output.hpp"
#include "core/base/error.hpp"
#include "core/output/export/sheets.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/output/reports/fit_report.hpp"
#include "core/output/reports/measures.hpp"

namespace swingmap::commands {
namespace {

/// A table or a figure. It is opened before the work, so that a wrong name is refused at once.
class ReportOutput {
 public:
  explicit ReportOutput(const Request& request) : request_(request) {
    if (request.wants_figure()) {
      figure_.emplace(request.output);
    } else if (request.wants(".csv") || request.output == "-") {
      table_.emplace(request);
    } else {
      throw InputError(
          "can't write this as {}. End the name with {}.csv, .png, .svg or .pdf, or give - to "
          "print a table.",
          in_quotes(request.output), request.recording_file.empty() ? "" : ".toml, ");
    }
  }

  void write(const Report& report, const Scene& scene, Size pixels) {
    if (figure_)
      return write_sheet(std::move(*figure_), request_.output, scene, report.plots, pixels,
                         to_toml(scene));
    report.write_table([&](std::string_view text) { table_->write(text); });
    table_->commit();
  }

 private:
  const Request& request_;
  std::optional<OutputFile> figure_;
  std::optional<TableOutput> table_;
};

void tell_findings(const Request& request, const Report& report) {
  for (const std::string& finding : report.findings) {
    if (!request.quiet) request.tell(finding);
  }
  for (const std::string& warning : report.warnings) request.warn(warning);
}

/// `more` are the topics that this instrument reads, beside those that they all do.
void warn_of_unread(const Request& request, std::span<const Scene> scenes, const char* where,
                    std::set<Topic> more) {
  const Scene& scene = scenes.front();
  const bool is_fixed = scene.integrator == Integrator::rk4 ||
                        scene.integrator == Integrator::dop853 || scene.model->may_jump();
  Reader reader{where, {Topic::system, Topic::start}, std::move(more)};
  if (reader.own_way.contains(Topic::transient))
    reader.own_way.insert({Topic::time, Topic::accuracy, is_fixed ? Topic::step : Topic::time});
  if (request.wants_figure())
    reader.own_way.insert({Topic::size, Topic::unit, Topic::label, Topic::paper});
  request.warn_of_idle(scenes, reader);
}

bool leaves_time_open(const Request& request, const Scene& scene) {
  return !request.names("time") && scene.time == Scene().time;
}

Scene scene_to_measure(const Request& request) {
  Scene scene = request.scene();
  if (leaves_time_open(request, scene)) scene.time = time_to_measure(scene);
  return scene;
}

}  // namespace

void section(const Request& request) {
  constexpr std::size_t most_unasked_starts = 1024;
  const Size pixels = request.figure_size();
  Scene scene = request.scene();
  SectionOrder order = request.section;
  const bool sweeps = !order.sweep.empty();
  order.sweep_values = request.sample_count(100'000);
  order.chooses_time = leaves_time_open(request, scene);
  if (!request.starts_file.empty()) order.starts = load_starts(request.starts_file, *scene.model);
  if (!request.names("size") && scene.size.count() > most_unasked_starts)
    scene = with_few_starts(scene, sweeps);
  std::set topics{Topic::transient};
  if (order.starts.empty()) topics.insert({Topic::view, Topic::size});
  warn_of_unread(request, ends_of_sweep(scene, order), "on this section", topics);
  if (order.starts.empty() && scene.size.count() > 1 &&
      cell_spans(scene).x < 1e-13 * std::abs(centre_of(scene).point().x))
    request.warn(
        "a section runs in double precision, which can hardly tell these starts apart. Widen the "
        "view.");
  if (!sweeps && request.samples) request.warn("--samples does nothing without --sweep.");
  if (!sweeps && std::exchange(order.carries, false))
    request.warn("--carry does nothing without --sweep.");
  if (!order.plot.empty() && !request.wants_figure())
    request.warn("--plot does nothing on a table, which has every variable.");
  ReportOutput output(request);
  const Report report = section_report(scene, order, request.progress("Following"));
  output.write(report, scene, pixels);
  tell_findings(request, report);
}

void spectrum(const Request& request) {
  const Scene scene = scene_to_measure(request);
  note_centred_axes(request, scene);
  warn_of_unread(request, {&scene, 1}, "on a spectrum", {Topic::transient});
  ReportOutput output(request);
  const Size pixels = request.drawing_size(scene);
  const Report report = spectrum_report(scene, request.progress("Following"));
  output.write(report, scene, pixels);
  tell_findings(request, report);
}

void shares(const Request& request) {
  const Size pixels = request.figure_size();
  const Scene scene = scene_to_measure(request);
  if (request.wants_figure() && !has_outcomes(scene))
    throw InputError(
        "a chaotic share has no plot. End the name with .csv, or choose the attractor, flip or "
        "escape map.");
  warn_of_unread(request, {&scene, 1}, "on shares",
                 {Topic::transient, Topic::view, Topic::size, Topic::map, Topic::step});
  ReportOutput output(request);
  const Report report =
      shares_report(scene, request.samples ? request.sample_count(1'000'000) : 1000,
                    request.progress("Sampling"));
  output.write(report, scene, pixels);
  tell_findings(request, report);
}

void fit(const Request& request) {
  if (request.recording_file.empty())
    throw InputError(
        "name the recording, as in swingmap fit swing.csv --free l1,l2 -o fitted.toml.");
  const NumberTable table = load_table(request.recording_file);
  const Scene guess = request.scene();
  RecordingOrder order = request.recording;
  if (request.names("angle-unit")) order.unit = guess.angle_unit;
  warn_of_unread(request, {&guess, 1}, "on a fit", {Topic::unit, Topic::label});
  std::optional<OutputFile> scene_file;
  std::optional<ReportOutput> output;
  if (request.wants(".toml")) {
    scene_file.emplace(request.output);
  } else {
    output.emplace(request);
  }
  const Size pixels = request.drawing_size(guess);
  const FitReport report =
      fit_report(table, order, guess, request.free, request.progress("Fitting"));
  request.console.take_fit(report);
  if (output) {
    output->write(report, report.scene, pixels);
  } else {
    scene_file->write(to_toml(report.scene));
    scene_file->commit();
  }
  tell_findings(request, report);
}

}  // namespace swingmap::commands
