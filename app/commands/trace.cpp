#include <fmt/format.h>

#include "app/commands/command.hpp"
#include "app/commands/table_output.hpp"
#include "core/base/error.hpp"
#include "core/output/export/export_trace.hpp"
#include "core/output/export/sheets.hpp"
#include "core/output/formats/csv.hpp"
#include "core/output/formats/movie.hpp"
#include "core/output/formats/scene_file.hpp"

namespace swingmap::commands {
namespace {

constexpr long most_samples = 100'000'000;
/// A plot or movie keeps its samples in memory.
constexpr long most_kept_samples = 1'000'000;
constexpr double most_smoothing_samples = 100'000;
/// In map steps: how far to go between looks at Ctrl-C.
constexpr double longest_hop = 500;

/// With no bounds, a model's usual view may be far too stiff or too fine for its start, and an
/// adaptive trace has no use for it.
Scene scene_to_trace(const Request& request) {
  Scene scene = request.scene();
  note_centred_axes(request, scene);
  if (!scene.model->may_run_away() || scene.width || scene.height ||
      scene.precision == Precision::deep)
    return scene;
  scene.precision = Precision::full;
  if (!scene.dt &&
      (!request.names("integrator") || (scene.integrator != nullptr && scene.integrator->adapts())))
    scene.dt = Number(std::max(scene.last_time() / 1e5, 1e-300));
  return scene;
}

class Tracer {
 public:
  explicit Tracer(const Request& request)
      : request_(request),
        plan_(scene_to_trace(request)),
        takes_fixed_steps_(plan_.is_deep() || plan_.scene.model->layout == Layout::mesh ||
                           (request.names("integrator") && plan_.scene.names_fixed_steps())),
        source_(trace_source(plan_, takes_fixed_steps_)) {
    const EngineChoice engine = plan_.scene.engine;
    const bool wants_gl = engine != EngineChoice::automatic && engine != EngineChoice::cpu;
    if ((request.names("engine") && wants_gl) ||
        (request.names("precision") && plan_.scene.precision == Precision::single))
      request.note("a trace runs on the CPU, in double precision or better.");
    if (plan_.is_deep())
      request.note(
          fmt::format("a deep trace takes fixed steps, {}. It is exact for those, not for the "
                      "differential equation.",
                      plan_.method_text()));
    request.warn_of_idle({&plan_.scene, 1}, reader());
    if (takes_fixed_steps_) request.warn_of_drift(alone(), end());
  }

  void write_table() {
    const long samples = request_.sample_count(most_samples);
    TableOutput output(request_);
    output.write(fmt::format("t,{}\n", source_->columns()));
    follow(samples, [&](double time, const std::vector<double>& row) {
      output.write(fmt::format("{},{}\n", time, csv_numbers(row)));
    });
    output.commit();
  }

  void write_plots() {
    const long samples = request_.sample_count(most_kept_samples);
    const Size size = request_.drawing_size(plan_.scene);
    OutputFile file(request_.output);
    keep(request_.has("samples") ? samples : std::max(samples, smooth_samples()));
    write_sheet(std::move(file), request_.output, plan_.scene, source_->plots(), size,
                to_toml(plan_));
  }

  void write_movie() {
    const double fps = request_.frames_a_second();
    const long count = frames_in(request_.movie_seconds(end() / playing_unit(plan_.scene)), fps);
    const auto frames = static_cast<double>(count);
    const Size size = request_.drawing_size(plan_.scene, {720, 720});
    MovieWriter movie(request_.output, size.columns, size.rows, fps);

    const long samples_a_frame = std::max(1L, smooth_samples() / count);
    keep(count * samples_a_frame + 1);
    const Progress progress = request_.progress("Filming");
    Image frame(size.columns, size.rows);
    for (long i = 0; i < count; ++i) {
      draw_frame(frame, end() * static_cast<double>(i) / frames, [&](Canvas& canvas, Rect box) {
        source_->draw(canvas, box, static_cast<std::size_t>(i * samples_a_frame));
      });
      movie.add(frame);
      progress(static_cast<double>(i + 1) / frames);
    }
    movie.commit();
  }

 private:
  [[nodiscard]] Reader reader() const {
    Reader reader{
        takes_fixed_steps_ ? "on a trace" : "on an adaptive trace",
        {Topic::system, Topic::ends, Topic::start, Topic::time, Topic::engine, Topic::precision}};
    (takes_fixed_steps_ ? reader.topics : reader.own_way).insert(Topic::accuracy);
    if (takes_fixed_steps_) reader.topics.insert(Topic::step);
    // The view chooses the step and the digits.
    if (plan_.is_deep() || (takes_fixed_steps_ && !plan_.scene.dt))
      reader.topics.insert({Topic::view, Topic::size});
    if (request_.wants_figure()) reader.own_way.insert({Topic::unit, Topic::label, Topic::paper});
    if (request_.wants_figure() || is_movie_name(request_.output))
      reader.own_way.insert(Topic::size);
    return reader;
  }

  /// The traced pendulum as a map of one cell.
  [[nodiscard]] Plan alone() const {
    Scene one = plan_.settled_scene();
    one.size = {1, 1};
    one.volume.reset();
    one.map = &maps::state;
    one.precision = Precision::full;
    return Plan(one);
  }

  [[nodiscard]] double end() const { return plan_.scene.time.value(); }
  [[nodiscard]] long smooth_samples() const {
    return static_cast<long>(std::min(end() / source_->smooth_step(), most_smoothing_samples));
  }

  void follow(long samples, const std::function<void(double, const std::vector<double>&)>& take) {
    const Progress progress =
        request_.console.progress("Tracing", request_.quiet || request_.output == "-");
    double reached = 0;
    std::vector<double> row;
    for (long sample = 0; sample < samples; ++sample) {
      const double time = sample + 1 == samples ? end()
                                                : end() * static_cast<double>(sample) /
                                                      static_cast<double>(samples - 1);
      do {
        reached = std::min(time, reached + longest_hop * plan_.dt.value());
        row = source_->row_at(reached);
        progress(end() > 0 ? reached / end() : 1);
      } while (reached < time);
      take(time, row);
    }
    if (std::isnan(row.at(0))) {
      request_.warn(
          fmt::format("the run blew up, and its last rows are NaN. {}",
                      takes_fixed_steps_ ? "Lower --dt." : plan_.kernel.model->why_lost()));
    }
  }

  void keep(long samples) {
    const double interval = std::max(end(), 1e-300) / static_cast<double>(samples - 1);
    follow(samples,
           [&](double /*time*/, const std::vector<double>& /*row*/) { source_->keep(interval); });
  }

  const Request& request_;
  Plan plan_;
  bool takes_fixed_steps_;
  std::unique_ptr<TraceSource> source_;
};

void trace(const Request& request) {
  if (is_movie_name(request.output)) return Tracer(request).write_movie();
  if (request.has("fps") || request.has("duration")) {
    throw InputError(
        "--fps and --duration are for movies. End the name with .mp4, .webm, .gif or .avi.");
  }
  if (request.wants_figure()) return Tracer(request).write_plots();
  if (request.wants(".csv") || request.output == "-") return Tracer(request).write_table();
  throw InputError(
      "can't write a trace as {}. End the name with .csv, .png, .svg, .pdf, .mp4, .webm, .gif or "
      ".avi, or give - to print it.",
      in_quotes(request.output));
}

}  // namespace

Command trace_command() {
  return {
      "trace",
      "Follow the pendulum at the view's centre",
      "A .csv table (- prints it), .png, .svg or .pdf plots, or a .mp4, .webm, .gif or .avi movie",
      "  swingmap trace -o swing.csv --center 120deg,-10deg --time 20\n"
      "  swingmap trace -o - --model compound --set theta1=pi/2 --set b=0.1 --samples 11\n"
      "  swingmap trace -o damped.avi --model simple --set b=0.05 --set omega1=3 --time 20\n",
      {samples_option, fps_option, duration_option},
      trace,
      nullptr,
      "t, the state and any energy"};
}

}  // namespace swingmap::commands
