#include "core/output/export/estimate.hpp"

#include <random>

#include "core/base/stopwatch.hpp"
#include "core/compute/deep/atlas.hpp"
#include "core/compute/runs/shortcut.hpp"
#include "core/output/export/camera.hpp"
#include "core/output/export/export_movie.hpp"
#include "core/output/export/picture.hpp"

namespace swingmap {
namespace {

constexpr double longest_trial = 0.3;
/// Starting, colouring and encoding, as measured on one core of about 3 GHz.
constexpr double seconds_a_cell = 4e-8;
constexpr double seconds_a_pixel = 5e-8;

struct Cost {
  double survey = 0;
  double stepping = 0;
  double drawing = 0;
};

struct Enough {
  double share;
};

/// Scattered, since some parts of a map take far longer than others.
std::vector<Area> trial_areas(const Plan& plan, const Engine& engine, int side) {
  const Size size = plan.size();
  const std::size_t count =
      std::max<std::size_t>(side > 1 ? 32768 : 8192, 4 * engine.least_batch());
  if (!plan.domain->can.steps_apart || size.count() <= count) return {{{}, size}};
  std::mt19937 random(1);
  const auto somewhere = [&](int cells) {
    return static_cast<int>(random() % std::max(1, cells / side)) * side;
  };
  std::vector<Area> areas(count / (static_cast<std::size_t>(side) * side));
  for (Area& area : areas)
    area = Area{{somewhere(size.columns), somewhere(size.rows)}, {side, side}}.overlap({{}, size});
  return areas;
}

Cost cost_of(const Plan& picture, Engine& engine, const Progress& progress) {
  const Plan plan = sampling_of(picture).plan;
  const std::int64_t steps = moment_at(plan.scene.time.value(), plan.dt.value()).steps;
  Cost cost;
  Stopwatch stopwatch;
  if (plan.is_deep()) chart_covering(plan, steps, progress);
  cost.survey = stopwatch.lap();

  StepMeter meter;
  Runner runner(plan, engine, meter);
  const bool is_short = Shortcut::is_worth(plan, engine, steps);
  const int samples = plan.shortcuts.samples;
  const std::vector<Area> areas = trial_areas(plan, engine, is_short ? 48 / samples * samples : 1);
  Batch batch = runner.start(cells_in(areas));
  runner.advance(batch, std::min<std::int64_t>(steps, 1));  // A shader may need compiling.
  // So may the patches' kernel.
  if (is_short) Shortcut(plan, engine, meter, {areas.front()}, steps_a_leg);
  stopwatch.lap();
  double share = 1;
  const auto watch = [&](double done) {
    progress(done);
    // A shortcut's work is not spread evenly over its steps.
    if (stopwatch.seconds() > longest_trial * (is_short ? 5 : 1) && done > 0) throw Enough{done};
  };
  try {
    if (is_short) {
      Shortcut(plan, engine, meter, areas, steps).finish(watch);
    } else {
      runner.advance(batch, steps, watch);
    }
  } catch (const Enough& enough) {
    share = enough.share;
  }
  const auto cells = static_cast<double>(plan.size().count());
  const double computed = plan.mirror_x || plan.mirror_y ? cells / 2 : cells;
  cost.stepping = stopwatch.seconds() / share * computed / static_cast<double>(batch.cells.size());
  const glm::dvec2 pixels(pixels_of(picture.scene, picture.view));
  cost.drawing = seconds_a_cell * cells + seconds_a_pixel * pixels.x * pixels.y;
  return cost;
}

}  // namespace

double picture_seconds(const Plan& plan, EnginePool& engines, const Progress& progress) {
  const Cost cost = cost_of(plan, engines.engine_for(sampling_of(plan).plan), progress);
  return cost.stepping + cost.drawing;
}

double movie_seconds(const Storyboard& board, EnginePool& engines, const Progress& progress) {
  Camera::check_memory(board);
  Engine& engine = engines.engine_for(sampling_of(board.hardest_plan()).plan, workload_of(board));
  // The middle frame of each stretch stands for the rest.
  const long stretches = std::min(board.frames(), 4L);
  const std::vector<ZoomScale> scales = scales_of(board);
  double seconds = 0;
  for (long stretch = 0; stretch < stretches; ++stretch) {
    const long first = board.frames() * stretch / stretches;
    const long end = board.frames() * (stretch + 1) / stretches;
    const Plan plan(board.scene_at((first + end) / 2));
    const Cost cost = cost_of(plan, engine, progress);
    const double steps = std::max(1.0, plan.scene.time.value() / plan.dt.value());
    for (long frame = first; frame < end; ++frame) {
      const ZoomScale* const scale = scale_at(scales, frame);
      const double cells = scale != nullptr ? static_cast<double>(scale->scene.size.count()) /
                                                  static_cast<double>(plan.scene.size.count()) /
                                                  static_cast<double>(scale->end - scale->first)
                                            : 1;
      // A shore's cost is already that of its whole depth.
      const double share = plan.scene.map->deepens ? 1 : board.steps_for(frame) / steps;
      seconds += cost.drawing + cost.stepping * cells * share;
    }
    if (!plan.is_deep() || board.is_still_at(first)) continue;
    // A zoom needs a new survey every three powers of ten.
    const auto decades = [&](long frame) {
      return std::log10(spans_of(board.scene_at(frame))[0].value());
    };
    seconds += cost.survey * std::abs(decades(end - 1) - decades(first)) / 3;
  }
  return seconds;
}

}  // namespace swingmap
