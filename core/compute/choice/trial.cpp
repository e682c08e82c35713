#include "core/compute/choice/trial.hpp"

#include <mutex>
#include <sstream>

#include "core/base/angles.hpp"
#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/stopwatch.hpp"
#include "core/base/toml_text.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/compute/trace/follower.hpp"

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
  for (int row = 0; row < field.size.rows; ++row) {
    for (int column = 0; column < field.size.columns; ++column) {
      const State known = fixed_step_follower(*plan.kernel.model, plan.values_at({column, row}),
                                              Integrator::rk4, plan.dt.value())
                              ->state_at(plan.scene.time.value());
      const double error = std::abs(std::remainder(field.at({column, row})[2] - known[2], two_pi));
      worst = std::isnan(error) ? never : std::max(worst, error);
    }
  }
  return worst;
}

double steps_a_second(const Plan& plan, Engine& engine) {
  StepMeter meter;
  Batch batch = Runner(plan, engine, meter).start(std::vector<Cell>(8 * engine.least_batch()));
  double best = 0;
  const Stopwatch whole;
  // The first few calls may include compiling, so they never end the trial.
  for (int steps = 4; steps <= 64 || (steps < Engine::most_steps && whole.seconds() < 0.05);
       steps *= 2) {
    const Stopwatch one;
    engine.advance(plan.kernel, {batch.records, batch.constants},
                   {0, plan.dt.value(), plan.dt.value(), steps});
    best = std::max(best, static_cast<double>(batch.cells.size()) * steps / one.seconds());
  }
  return best;
}

toml::table recall(const std::filesystem::path& memory) {
  try {
    return TomlText(read_file(memory, TomlText::most_bytes), memory.string(), memory_version)
        .root();
  } catch (const InputError&) {
    return {};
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
  // Trials that ran at once would slow each other, and might pick different engines.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  const std::string key = fmt::format("{}; {}; {}; swingmap {}", engine.name(), device,
                                      single ? "single" : "double", SWINGMAP_VERSION);
  toml::table rates = recall(memory);
  if (const double rate = rates[key].value_or(0.0); rate > 0) return {"", rate};

  Trial trial = run_trial(engine, single);
  if (!trial.fault.empty()) return trial;  // It may be mended, so it is tried again next time.
  rates.insert_or_assign("version", memory_version);
  rates.insert_or_assign(key, trial.steps_a_second);
  std::ostringstream text;
  text << "# Steps a second of the engines that passed swingmap's check. Safe to delete.\n"
       << rates << '\n';
  try {
    std::filesystem::create_directories(memory.parent_path());
    write_file(memory, text.str());
  } catch (const std::runtime_error&) {
    // With nowhere to remember it, the trial just runs again next time.
  }
  return trial;
}

}  // namespace swingmap
