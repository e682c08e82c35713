#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/cli/terminal.hpp"
#include "core/base/error.hpp"
#include "core/draw/ticks.hpp"
#include "core/export/export_trace.hpp"
#include "core/formats/csv.hpp"
#include "core/formats/movie.hpp"
#include "core/formats/png.hpp"
#include "core/formats/scene_file.hpp"

namespace swingmap::cli {
namespace {

constexpr long most_samples = 100'000'000;
/// A plot or movie keeps its samples in memory.
constexpr long most_kept_samples = 1'000'000;
/// In map steps: how far to go between looks at Ctrl-C.
constexpr double longest_hop = 2'000;

/// The pendulum at the view's centre, and what the command line asks of it.
class Tracer {
 public:
  explicit Tracer(const Request& request) : request_(request), plan_(request.scene()) {
    blaming("--samples", [&] { samples_ = parse_whole(request.samples.value_or("500"), 2, most_samples); });
    const bool wants_gl = scene().engine != EngineChoice::automatic && scene().engine != EngineChoice::cpu;
    if ((request.names("engine") && wants_gl) || (request.names("precision") && plan_.kernel.single)) {
      fmt::print(stderr, "swingmap: note: a trace runs on the CPU, in double precision or better.\n");
    }
    study_.model = scene().model;
    study_.values = plan_.centre.values;
  }

  void write_table() {
    const Model& model = *scene().model;
    TableOutput output(request_.output);
    output.write(fmt::format("t,{},energy\n", state_columns(model)));
    follow(samples_, [&](double time, const State& state) {
      output.write(fmt::format("{},{},{}\n", time, csv_numbers({state.data(), model.shown_size}),
                               model.energy(plan_.constants, state.data())));
    });
    output.commit();
  }

  void write_plots() {
    OutputFile file(request_.output);
    if (samples_ > most_kept_samples) throw InputError("--samples: a plot takes up to {}.", most_kept_samples);
    const Swing swing = run(request_.samples ? samples_ : std::max(samples_, smooth_samples()));
    file.write(encode_png(trace_picture(swing, scene().angle_unit, size_or({1280, 800})), to_toml(plan_)));
    file.commit();
  }

  void write_movie() {
    const double fps = positive_option("--fps", request_.fps.value_or("25"), 240);
    const double duration = request_.duration ? positive_option("--duration", *request_.duration, 1e9) : end();
    const double frames = std::max(1.0, std::round(duration * fps));
    if (frames > most_kept_samples) {
      throw InputError("the movie would have {:.3g} frames, and the limit is {}. Lower --duration or --fps.", frames, most_kept_samples);
    }
    const Size size = size_or({720, 720});
    MovieWriter movie(request_.output, size.columns, size.rows, fps);
    // A whole number of samples to a frame, so that no frame is interpolated.
    const auto count = static_cast<long>(frames);
    const Swing swing = run(count * std::max(1L, smooth_samples() / count) + 1);
    ProgressBar bar("Filming", request_.quiet);
    Image frame(size.columns, size.rows);
    for (long i = 0; i < count; ++i) {
      draw_trace_frame(swing, end() * static_cast<double>(i) / frames, frame);
      movie.add(frame);
      bar.show(static_cast<double>(i + 1) / frames);
    }
    movie.commit();
  }

 private:
  [[nodiscard]] const Scene& scene() const { return plan_.scene; }
  [[nodiscard]] double end() const { return scene().time.value(); }
  [[nodiscard]] Size size_or(Size usual) const { return request_.names("size") ? scene().size : usual; }
  [[nodiscard]] long smooth_samples() const {
    return static_cast<long>(std::min<double>(end() / smooth_interval(*study_.model, study_.values), most_kept_samples));
  }

  [[nodiscard]] std::unique_ptr<Follower> follower() const {
    if (plan_.tile) return exact_follower(plan_);
    if (!request_.names("integrator")) return adaptive_follower(*study_.model, study_.values);
    return fixed_step_follower(*study_.model, study_.values, scene().integrator, plan_.dt.value());
  }

  void follow(long samples, const std::function<void(double, const State&)>& take) const {
    const std::unique_ptr<Follower> pendulum = follower();
    ProgressBar bar("Tracing", request_.quiet || request_.output == "-");
    double reached = 0;
    State state{};
    for (long sample = 0; sample < samples; ++sample) {
      const double time = sample + 1 == samples ? end() : end() * static_cast<double>(sample) / static_cast<double>(samples - 1);
      do {
        reached = std::min(time, reached + longest_hop * plan_.dt.value());
        state = pendulum->state_at(reached);
        bar.show(end() > 0 ? reached / end() : 1);
      } while (reached < time);
      take(time, state);
    }
    if (std::isnan(state[0])) {
      fmt::print(stderr, "swingmap: warning: the pendulum blew up, and its last rows are NaN. Lower --dt.\n");
    }
  }

  Swing run(long samples) {
    study_.track = {std::max(end(), 1e-300) / static_cast<double>(samples - 1), {}};
    follow(samples, [&](double /*time*/, const State& state) {
      if (!std::isnan(state[0])) study_.track.states.push_back(state);
    });
    return {scene().title.empty() ? caption_of(scene()) : scene().title, ink::warning, &study_, &study_.track};
  }

  static std::string caption_of(const Scene& scene) {
    std::string caption = fmt::format("{} pendulum", scene.model->name);
    for (const Variable& variable : scene.model->variables) {
      const auto given = scene.values.find(variable.name);
      if (given != scene.values.end()) caption += fmt::format(",  {} = {}", variable.label, abridged(given->second.text()));
    }
    return caption;
  }

  const Request& request_;
  Plan plan_;
  long samples_ = 0;
  Study study_;
};

}  // namespace

void trace(const Request& request) {
  const std::string extension = lower_case(std::filesystem::path(request.output).extension().string());
  if (is_movie_name(request.output)) return Tracer(request).write_movie();
  if (request.fps || request.duration) {
    throw InputError("--fps and --duration are for movies. End the name with .mp4, .webm, .gif or .avi.");
  }
  if (extension == ".png") return Tracer(request).write_plots();
  if (extension == ".csv" || request.output == "-") return Tracer(request).write_table();
  throw InputError("can't write a trace as {}. End the name with .csv, .png, .mp4, .webm, .gif or .avi, or give - to print it.",
                   in_quotes(request.output));
}

}  // namespace swingmap::cli
