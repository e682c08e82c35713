#include "core/compute/choice/trial.hpp"

#include <mutex>
#include <sstream>

#include "core/base/angles.hpp"
#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/stopwatch.hpp"
#include "core/base/toml_text.hpp"
#include "core/compute/resident/burst_runner.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/compute/trace/trajectory.hpp"

namespace swingmap {
namespace {

constexpr int memory_version = 1;

Plan trial_plan(bool single) {
  Scene scene;
  scene.values = {{"theta1", Number(0.3)}, {"theta2", Number(-0.2)}};
  scene.size = {7, 5};
  scene.time = Number(1.0);
  scene.precision = single ? Precision::single : Precision::full;
  return Plan(scene);
}

double worst_angle_error(const Plan& plan, Engine& engine) {
  const Field field = compute_field(plan, engine);
  double worst = 0;
  for (const Cell cell : cells_of(field.size)) {
    const State known = fixed_step_trajectory(*plan.kernel.model, plan.values_at(cell),
                                              integrators::rk4, plan.dt.value())
                            ->state_at(plan.scene.time.value());
    const double error = std::abs(std::remainder(field.at(cell)[2] - known[2], two_pi));
    worst = std::isnan(error) ? never : std::max(worst, error);
  }
  return worst;
}

/// The work grows from very little, and only while it stays quick, so no engine takes long.
double steps_a_second(const Plan& plan, Engine& engine) {
  constexpr double long_enough = 0.025;
  StepMeter meter;
  const Runner runner(plan, engine, meter);
  double best = 0;
  std::size_t cells = 64;
  for (int steps = 4, slow_calls = 0; slow_calls < 2 && steps < Engine::most_steps;) {
    Batch batch = runner.start(std::vector<Cell>(cells));
    const Stopwatch stopwatch;
    engine.advance(plan.kernel, {batch.records, batch.constants},
                   {0, plan.dt.value(), plan.dt.value(), steps});
    const double seconds = stopwatch.seconds();
    best = std::max(best, static_cast<double>(cells) * steps / seconds);
    if (seconds > long_enough) {
      ++slow_calls;
    } else if (steps >= 256 && cells < 8 * engine.least_batch()) {
      cells *= 2;
    } else {
      steps *= 2;
    }
  }
  return best;
}

Timing time_plan(Engine& engine, const Plan& plan) {
  const std::shared_ptr<const Plan> borrowed(std::shared_ptr<const Plan>(), &plan);
  Timing timing{BurstRunner().calibrate(borrowed, engine)};
  Ensemble some(borrowed, engine, BurstRunner::trial_area(plan, engine));
  for (int run = 0; run < 2; ++run) {
    const Stopwatch stopwatch;
    some.prepare(some.area());
    some.start(some.area());
    const auto count = static_cast<double>(some.values(some.area(), nullptr).size.count());
    timing.readings_a_second = std::max(timing.readings_a_second, count / stopwatch.seconds());
  }
  return timing;
}

/// Trials that ran at once would slow each other, and might pick different engines.
std::mutex one_at_a_time;

toml::table recall(const std::filesystem::path& memory) {
  try {
    return TomlText(read_file(memory, TomlText::most_bytes), memory.string(), memory_version)
        .root();
  } catch (const InputError&) {
    return {};
  }
}

void remember(toml::table rates, const std::filesystem::path& memory) {
  if (memory.empty()) return;
  rates.insert_or_assign("version", memory_version);
  std::ostringstream text;
  text << "# Speeds of the engines that passed swingmap's check. Safe to delete.\n"
       << rates << '\n';
  try {
    std::filesystem::create_directories(memory.parent_path());
    write_file(memory, text.str());
  } catch (const std::runtime_error&) {
    // With nowhere to remember it, the trial just runs again next time.
  }
}

}  // namespace

Trial run_trial(Engine& engine, bool single) {
  const Plan plan = trial_plan(single);
  if (std::string obstacle = engine.obstacle(plan.kernel); !obstacle.empty()) return {obstacle};
  try {
    const double error = worst_angle_error(plan, engine);
    if (error > (single ? 1e-3 : 1e-11)) {
      return {fmt::format("it missed the known answers by {:.1e} rad", error)};
    }
    return {"", steps_a_second(plan, engine)};
  } catch (const Failure& failure) {
    return {failure.what()};
  }
}

Trial remembered_trial(Engine& engine, bool single, const std::string& device,
                       const std::filesystem::path& memory) {
  const std::scoped_lock lock(one_at_a_time);
  const std::string key = fmt::format("{}; {}; {}; swingmap {}", engine.name(), device,
                                      single ? "single" : "double", SWINGMAP_VERSION);
  toml::table rates = recall(memory);
  if (const double rate = rates[key].value_or(0.0); rate > 0) return {"", rate};

  Trial trial = run_trial(engine, single);
  if (!trial.fault.empty()) return trial;  // It may be mended, so it is tried again next time.
  rates.insert_or_assign(key, trial.steps_a_second);
  remember(std::move(rates), memory);
  return trial;
}

Timing remembered_timing(Engine& engine, const Plan& plan, const std::string& device,
                         const std::filesystem::path& memory) {
  const std::scoped_lock lock(one_at_a_time);
  const Kernel& kernel = plan.kernel;
  const std::string key =
      fmt::format("{}; {}; {} of {} operations {} {}{:d}{:d}{:d}{:d}{:d}; 2^{} cells; swingmap {}",
                  engine.name(), device, kernel.model->name, kernel.model->operations,
                  kernel.map->name, kernel.integrator->name, kernel.small_turns, kernel.lossy,
                  kernel.single, kernel.own_constants, kernel.coupled,
                  std::bit_width(BurstRunner::trial_area(plan, engine).count()), SWINGMAP_VERSION);
  toml::table rates = recall(memory);
  Timing timing{rates[key][0].value_or(0.0), rates[key][1].value_or(0.0)};
  if (timing.steps_a_second > 0 && timing.readings_a_second > 0) return timing;
  engine.until_undisturbed([&] { timing = time_plan(engine, plan); });
  rates.insert_or_assign(key, toml::array{timing.steps_a_second, timing.readings_a_second});
  remember(std::move(rates), memory);
  return timing;
}

}  // namespace swingmap
