#include "core/compute/studies/study.hpp"

#include <fmt/format.h>

#include "core/base/angles.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/records/records.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/physics/integrators/events.hpp"
#include "core/physics/models/motion.hpp"

namespace swingmap {
namespace {

constexpr double most_samples = 40'000;
/// In natural times: about as long as deep neighbours take to go from alike to unrelated.
constexpr double parting_time = 30;

bool is_deep(const Scene& scene) { return scene.precision == Precision::deep; }

/// Only the physics of `scene`, as a map of a few cells so close that they set no shorter step.
Scene close_up(const Scene& scene, const Map* map, double time) {
  Scene close;
  close.model = scene.model;
  close.axes = scene.axes;
  close.values = scene.values;
  close.energy = scene.energy;
  close.solve = scene.solve;
  close.width = close.height = Number(1e-12);
  close.size = {1, 1};
  close.map = map;
  close.time = Number(time);
  close.precision = Precision::full;
  return close;
}

Scene accurate_close_up(const Scene& scene, const Map* map, double time) {
  Scene one = close_up(scene, map, time);
  one.integrator = &integrators::dop853;
  one.dt = Number(smooth_interval(*scene.model, centre_of(scene).values) / 2);
  if (scene.model->has.bounds) return one;
  // Nothing bounds its speeds.
  one.integrator = nullptr;
  one.dt.reset();
  one.tolerance = Number(1e-11);
  return one;
}

/// A map's value along a deep track, which doubles can follow only from one sample to the next.
double measure_along(const Track& track, const Scene& scene, const Map* map) {
  Scene one = close_up(scene, map, 0);
  one.integrator = scene.integrator;
  one.dt = scene.dt;
  const Plan plan(one);
  CpuEngine engine;
  StepMeter meter;
  Runner runner(plan, engine, meter);
  Batch batch = runner.start({{0, 0}});
  for (std::size_t i = 0; i + 1 < track.states.size(); ++i) {
    if (!is_running(plan.kernel, batch.records.data())) break;
    for (std::size_t j = 0; i > 0 && j < scene.model->state_size; ++j) {
      const double value = track.states[i][j];
      batch.records[j] = is_angle_in_record(plan.kernel, j) ? in_one_turn(value) : value;
    }
    runner.advance(batch, moment_at(track.time_of(i + 1), plan.dt.value()).steps);
  }
  std::vector<double> values;
  runner.read(batch, {track.duration(), batch.step, 0}, values);
  return values.front();
}

/// The state and time at each moment when `level` rises through zero.
template <class Level, class Found>
void for_each_rise(const Track& track, const Level& level, const Found& found) {
  for (std::size_t i = 1; i < track.states.size(); ++i) {
    if (!(level(track.states[i - 1]) < 0 && level(track.states[i]) >= 0)) continue;
    const auto time_at = [&](double share) {
      return track.time_of(i - 1) + share * track.interval;
    };
    const double time =
        time_at(rising_root([&](double s) { return level(track.at(time_at(s))); }, 1e-12));
    found(track.at(time), time);
  }
}

std::vector<glm::dvec2> section_of(const Track& track) {
  const Model& model = *track.model;
  const std::optional<SectionPlane> plane = SectionPlane::of(model);
  if (!plane) return {};
  const Variable& crossing = model.variables[plane->crossing.value_or(0)];
  const auto level = [&](const State& state) {
    // The last variable of a driven arm is the rate of its drive.
    if (!plane->crossing) return -state.back();
    const double value = state[*plane->crossing];
    return crossing.is_angle() ? std::sin(value) : value - crossing.middle.value_or(0);
  };
  std::vector<glm::dvec2> section;
  for_each_rise(track, level, [&](const State& state, double /*time*/) {
    if (plane->crossing && crossing.is_angle() && std::cos(state[*plane->crossing]) <= 0) return;
    const auto shown = [&](std::size_t i) {
      return model.variables[i].is_angle() ? wrapped(state[i]) : state[i];
    };
    section.emplace_back(shown(plane->shown[0]), shown(plane->shown[1]));
  });
  return section;
}

/// Looks where the path crosses the plane through the start that is square to its first motion.
std::optional<double> first_return(const Study& study) {
  const Model& model = *study.model;
  const State start = study.track.states.front();
  const Units units = model.units({&study.values, 1});
  const State heading = derivative(model, model.constants(study.values), start.data(), 0);
  const auto offset = [&](const State& state, std::size_t i) {
    return model.variables[i].is_angle() ? wrapped(state[i] - start[i])
                                         : (state[i] - start[i]) / units.of(i);
  };
  const auto ahead = [&](const State& state) {
    double sum = 0;
    for (std::size_t i = 0; i < model.state_size; ++i)
      sum += heading[i] / units.of(i) * offset(state, i);
    return sum;
  };
  const auto distance = [&](const State& state) {
    double widest = 0;
    for (std::size_t i = 0; i < model.state_size; ++i)
      widest = std::max(widest, std::abs(offset(state, i)));
    return widest;
  };
  double furthest = 0;
  for (const State& state : study.track.states) furthest = std::max(furthest, distance(state));
  std::optional<double> period;
  double nearest_miss = never;
  for_each_rise(study.track, ahead, [&](const State& state, double time) {
    // One of many near misses may come nearer by chance, but not by this much.
    const double allowed = std::clamp(nearest_miss / 1000, 1e-6 * furthest, 2e-4 * furthest);
    if (!period && distance(state) < allowed) period = time;
    nearest_miss = std::min(nearest_miss, distance(state));
  });
  return period;
}

}  // namespace

std::optional<SectionPlane> SectionPlane::of(const Model& model) {
  if (model.shown_size < model.state_size) return SectionPlane{std::nullopt, {0, 1}};
  const std::vector<std::size_t>& own = model.watched;
  if (own.size() < 2 || (!model.speeds[own[1]] && own.size() < 3)) return std::nullopt;
  return SectionPlane{own[0], {own[1], model.speeds[own[1]] ? *model.speeds[own[1]] : own[2]}};
}

glm::dvec2 Study::tip(const State& state) const {
  const Arms arms = model->arms(values, state.data());
  return arms.empty() ? glm::dvec2(0) : arms.back().joint;
}

Scene picked_from(const Plan& map, const Assignments& start) {
  Scene scene = centred_on(map.is_deep() ? map.settled_scene() : map.scene, start);
  if (map.is_deep()) fix_spans(scene);
  scene.volume.reset();
  return scene;
}

Subject::Subject(const Scene& scene) : model(scene.model), values(centre_of(scene).values) {
  if (!is_deep(scene)) return;
  typed = scene.values;
  dt = scene.dt;
  integrator = scene.integrator;
  bits = Tile(View(scene).region).bits();
}

double study_start(const Plan& map, double map_time) {
  return map.is_deep() ? std::max(0.0, map_time - parting_time * map.view.tick() / 3) : 0;
}

double study_duration(const Scene& scene) {
  if (is_deep(scene)) return std::ceil(scene.last_time() + 2 * parting_time * natural_tick(scene));
  const double interval = smooth_interval(*scene.model, centre_of(scene).values);
  const double unit = View(scene).units.time;
  // A shore's depth is far longer than anyone would watch.
  return std::min(scene.map->deepens ? 80 * unit : std::max(scene.last_time(), 30 * unit),
                  std::ceil(most_samples * interval * 100 / unit) / 100 * unit);
}

double longer_duration(const Scene& scene, double duration) {
  const double interval = smooth_interval(*scene.model, centre_of(scene).values);
  return is_deep(scene) || duration > 2 * most_samples * interval ? duration : 2 * duration;
}

Study pose_of(const Scene& scene) {
  const Values values = centre_of(scene).values;
  return {scene.model, values, {scene.model, 1, {start_state(*scene.model, values)}}};
}

Study study_of(const Scene& scene, double duration, double section_duration,
               const Progress& progress) {
  const Model& model = *scene.model;
  Study study{scene.model, start_values(scene)};
  study.energy = model.energy(model.constants(study.values), study.values.data());
  const double interval =
      std::max(smooth_interval(model, study.values), duration / most_samples / 4);
  study.track = is_deep(scene)
                    ? exact_track(Plan(scene), duration, interval, progress)
                    : accurate_track(model, study.values, section_duration, interval, progress);
  study.section = section_of(study.track);
  const auto kept = static_cast<std::size_t>(std::ceil(duration / study.track.interval)) + 1;
  study.track.states.resize(std::min(study.track.states.size(), kept));
  study.track.states.shrink_to_fit();
  study.period = first_return(study);
  const auto measured = [&](const Map* map) {
    if (is_deep(scene)) return measure_along(study.track, scene, map);
    CpuEngine engine;
    return compute_field(Plan(accurate_close_up(scene, map, duration)), engine).values.front();
  };
  study.verdict = verdict_of(accurate_close_up(scene, &maps::lyapunov, 0));
  study.lyapunov = measured(&maps::lyapunov);
  if (!model.angles.empty()) study.first_flip = measured(&maps::flip);
  return study;
}

MapRun map_run_of(const Plan& map, const Assignments& start, const Study& accurate,
                  EnginePool& engines, const Progress& progress) {
  Scene one = close_up(centred_on(map.scene, start), &maps::state, 0);
  one.dt = map.dt;
  one.integrator = map.kernel.integrator;
  if (map.kernel.adapts()) one.tolerance = map.tolerance;
  one.precision = map.precision();
  one.engine = map.scene.engine;
  if (map.is_deep()) {
    // The same spans give the same tile, and so a survey that is already made.
    one.width = map.view.spans[0];
    one.height = map.view.spans[1];
    one.rotate = map.scene.rotate;
    one.skew = map.scene.skew;
  }
  Plan plan(one);
  plan.kernel.units = map.kernel.units;
  // A pendulum of the map itself gets the map's very kernel, and so the same bits.
  if (plan.view.off_axes() == map.view.off_axes() || map.scene.volume) {
    plan.kernel.small_turns = map.kernel.small_turns;
    plan.kernel.lossy = map.kernel.lossy;
  }
  MapRun run{map_tracks(plan, engines.engine_for(plan), accurate.track.duration(),
                        accurate.track.interval, progress)
                 .front(),
             never,
             fmt::format("{}, {} precision", map.method_text(), precision_names[one.precision])};
  for (std::size_t i = 0;
       run.parts_at == never && run.track.time_of(i) <= accurate.track.duration(); ++i) {
    const double time = run.track.time_of(i);
    const bool blew_up = i >= run.track.states.size();
    if (blew_up || !(angle_gap(*accurate.model, run.track.states[i].data(),
                               accurate.track.at(time).data(), map.kernel.units) <= trust_gap)) {
      run.parts_at = time;
    }
  }
  return run;
}

std::vector<Track> cloud_about(const Scene& scene, glm::dvec2 span, double duration,
                               const Progress& progress) {
  Scene square = close_up(scene, &maps::state, 0);
  square.width = Number(std::max(span.x, least_span));
  square.height = Number(std::max(span.y, least_span));
  square.size = {10, 10};
  const double interval = smooth_interval(*scene.model, centre_of(scene).values);
  square.integrator = is_deep(scene) ? scene.integrator : &integrators::dop853;
  square.dt = is_deep(scene) ? scene.dt : Number(interval);
  if (is_deep(scene)) square.precision = Precision::deep;
  CpuEngine engine;
  return map_tracks(Plan(square), engine, duration, std::max(interval, duration / 4000), progress);
}

}  // namespace swingmap
