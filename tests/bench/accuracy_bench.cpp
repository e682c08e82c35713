#include <sstream>

#include "core/base/angles.hpp"
#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/output/draw/image_canvas.hpp"
#include "core/output/draw/plot.hpp"
#include "core/output/formats/png.hpp"
#include "core/output/formats/scene_file.hpp"
#include "tests/bench/bench.hpp"

namespace swingmap::bench {
namespace {

// heyoka_baseline.py uses the same view, size and time.
const std::string scene_words = view + "size=192x192 time=5 ";

struct Run {
  std::string setting;
  double seconds;
  double error;       ///< The median.
  double high_error;  ///< The 95th percentile.
};

struct Contender {
  std::string name;
  std::vector<Run> runs;
};

std::vector<double> sorted_angle_errors(const Field& field, const Field& truth) {
  std::vector<double> errors;
  for (std::size_t i = 0; i < field.values.size(); i += 4) {
    const auto gap = [&](std::size_t j) {
      return std::abs(wrapped(field.values[j] - truth.values[j]));
    };
    errors.push_back(std::isnan(gap(i) + gap(i + 2)) ? never : std::max(gap(i), gap(i + 2)));
  }
  std::sort(errors.begin(), errors.end());
  return errors;
}

Run timed_run(const std::string& words, const Field& truth) {
  CpuEngine engine;
  const Plan plan = testing::plan_of(scene_words + words);
  Field field;
  const double seconds = best_seconds([&] { field = compute_field(plan, engine); }, 3);
  const std::vector<double> errors = sorted_angle_errors(field, truth);
  const double setting = (plan.kernel.adapts() ? plan.tolerance : plan.dt).value();
  return {fmt::format("{}, {} {:.2g}", plan.kernel.integrator->name,
                      plan.kernel.adapts() ? "tolerance" : "dt", setting),
          seconds, errors[errors.size() / 2], errors[errors.size() * 19 / 20]};
}

Contender sweep(const std::string& method, const std::string& precision,
                std::initializer_list<int> step_counts, const Field& truth) {
  Contender contender{method + " " + precision, {}};
  for (const int steps : step_counts) {
    contender.runs.push_back(timed_run(
        fmt::format("integrator={} precision={} dt=5/{}", method, precision, steps), truth));
  }
  return contender;
}

Contender tolerance_sweep(const Field& truth) {
  Contender contender{"adaptive", {}};
  for (int tenths = 40; tenths <= 90; ++tenths)
    contender.runs.push_back(timed_run(fmt::format("tolerance=10^(-{}/10)", tenths), truth));
  return contender;
}

Contender heyoka(const char* python) {
  const testing::Outcome outcome = testing::run_shell(fmt::format(
      "'{}' '{}/tests/bench/heyoka_baseline.py' {}", python, SWINGMAP_SOURCE, thread_count()));
  if (outcome.status != 0) throw Failure("{}", outcome.output);
  Contender contender{"heyoka", {}};
  std::istringstream lines(outcome.output);
  for (Run run;
       lines >> run.seconds >> run.error >> run.high_error && std::getline(lines, run.setting);)
    contender.runs.push_back(run);
  return contender;
}

Run fastest_within(std::span<const Contender> contenders, double error) {
  Run best{"not run", never, 0, 0};
  for (const Contender& contender : contenders) {
    for (const Run& run : contender.runs) {
      if (run.error <= error && run.seconds < best.seconds) best = run;
    }
  }
  return best;
}

void save_plot(std::span<const Contender> contenders, const std::string& path) {
  Plot plot;
  plot.x_title = "log₁₀ median angle error";
  plot.y_title = "seconds";
  plot.log_y = true;
  for (const Contender& contender : contenders) {
    plot.series.push_back({contender.name, pin_colour(plot.series.size()), {}});
    for (const Run& run : contender.runs)
      plot.series.back().points.emplace_back(std::log10(run.error), run.seconds);
  }
  Image image(760, 420, ink::paper);
  draw_on(image, 17, [&](Canvas& canvas) { draw_plot(canvas, {{8, 8}, {752, 412}}, plot); });
  write_png(OutputFile(path), image, to_toml(testing::scene_of(scene_words)));
}

}  // namespace

void accuracy_tables(const std::string& plot_path) {
  CpuEngine engine;
  const Field truth = compute_field(
      testing::plan_of(scene_words + "integrator=dop853 precision=double dt=0.002"), engine);
  std::vector<Contender> all{
      sweep("rk4", "single", {250, 400, 640, 1000, 2000}, truth),
      sweep("rk4", "double", {400, 640, 1000, 1200, 1400, 1600, 2500, 5000}, truth),
      sweep("dop853", "double",
            {100, 140, 170, 190, 200, 210, 220, 240, 300, 400, 450, 480, 510, 550, 700}, truth)};
  all.push_back(tolerance_sweep(truth));
  const std::size_t ours = all.size();
  if (const char* python = std::getenv("HEYOKA_PYTHON")) all.push_back(heyoka(python));
  fmt::print(
      "\n{}\n\n| median error at t = 5 s | setting | seconds | 95th percentile | heyoka's time "
      "over this |\n| --- | --- | --- | --- | --- |\n",
      engine.name());
  for (const double error : {1e-6, 2e-10}) {
    const Run rival = fastest_within(std::span(all).subspan(ours), error);
    for (const Run& run : {fastest_within(std::span(all).subspan(ours - 1, 1), error),
                           fastest_within(std::span(all).first(ours - 1), error), rival}) {
      fmt::print("| ≤ {:g} | {} | {:.3f} | {:.1e} | {:.2f} |\n", error, trimmed(run.setting),
                 run.seconds, run.high_error, rival.seconds / run.seconds);
    }
  }
  save_plot(all, plot_path);
  fmt::print("\nThe plot is in {}\n", plot_path);
}

}  // namespace swingmap::bench
