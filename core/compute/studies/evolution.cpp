#include "core/compute/studies/evolution.hpp"

#include <fmt/ranges.h>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/records/records.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/compute/trace/trajectory.hpp"
#include "core/plan/domains/network.hpp"

namespace swingmap {
namespace {

void check_starts(const Scene& scene, std::span<const double> starts, std::size_t columns) {
  const Model& model = *scene.model;
  if (is_coupled(scene) || scene.precision == Precision::deep) {
    throw InputError(
        "starts are evolved as separate pendulums, in single or double precision. Follow a chain, "
        "a mesh or a deep start with trace, and a coupled field with render.");
  }
  const std::span<const Variable> state = model.variables.first(model.shown_size);
  if (columns != state.size()) {
    std::vector<std::string_view> names;
    for (const Variable& variable : state) names.push_back(variable.name);
    throw InputError(
        "each start has {} numbers, but the state has {}. Give a column for each of {}.", columns,
        state.size(), fmt::join(names, ", "));
  }
  if (starts.empty() || starts.size() / columns > most_evolved_starts)
    throw InputError("give from 1 to {} starts.", most_evolved_starts);
  const auto lost = std::ranges::find_if_not(starts, [](double x) { return std::isfinite(x); });
  if (lost == starts.end()) return;
  const auto place = static_cast<std::size_t>(lost - starts.begin());
  throw InputError("{} is {} in the start with index {}. Leave that start out.",
                   state[place % columns].name, *lost, place / columns);
}

Plan plan_for_starts(Scene scene, std::span<const double> starts, std::size_t columns,
                     bool like_a_trace) {
  check_starts(scene, starts, columns);
  const Model& model = *scene.model;
  const Scene plain;
  for (auto* given : {&scene.width, &scene.height, &scene.energy, &scene.end_time}) given->reset();
  scene.volume.reset();
  scene.size = plain.size;
  scene.supersample = scene.cell_size = 1;
  scene.map = model.angles.empty() ? &maps::state : &maps::winding;

  // Some choices go by the centre, which is to be as lively as any start.
  for (std::size_t i = 0; i < columns; ++i) {
    if (model.variables[i].is_angle()) continue;
    double largest = starts[i];
    for (std::size_t at = i; at < starts.size(); at += columns)
      largest = std::abs(starts[at]) > std::abs(largest) ? starts[at] : largest;
    assign(scene.values, model, model.variables[i].name, Number(largest));
  }
  if (like_a_trace) {
    scene.tolerance = Number(trace_tolerance);
    scene.precision = Precision::full;
  }
  return Plan(std::move(scene), starts);
}

/// An engine's error is not held relative to a state's size, once that is far below its units.
bool needs_following(const Model& model, const Values& values, const Units& units) {
  for (std::size_t i = 0; i < model.state_size; ++i) {
    if (std::abs(values[i]) >= 0.01 * units.of(i)) return false;
  }
  return !model.is_in_si_units;
}

}  // namespace

Evolution::Evolution(const Scene& scene, std::span<const double> starts, std::size_t columns)
    : is_like_a_trace_(scene.integrator == nullptr && !scene.dt && !scene.tolerance &&
                       scene.precision != Precision::single),
      plan_(plan_for_starts(scene, starts, columns, is_like_a_trace_)) {}

std::size_t Evolution::run(EnginePool& engines, std::span<double> ends,
                           const Progress& progress) const {
  std::ranges::fill(ends, blown_up);

  run_on(engines.engine_for(plan_), ends, progress);
  if (is_like_a_trace_) follow_the_rest(ends);
  return static_cast<std::size_t>(
             std::ranges::count_if(ends, [](double x) { return std::isnan(x); })) /
         plan_.kernel.model->shown_size;
}

void Evolution::run_on(Engine& engine, std::span<double> ends, const Progress& progress) const {
  const Kernel& kernel = plan_.kernel;
  const Model& model = *kernel.model;
  const Moment moment = moment_at(plan_.scene.time.value(), plan_.dt.value());
  const int count = plan_.size().columns;
  const auto at_once = static_cast<int>(PieceRun::batch_size(engine));
  StepMeter meter;
  Runner runner(plan_, engine, meter);
  for (int first = 0; first < count; first += at_once) {
    const int end = std::min(count, first + at_once);
    std::vector<Cell> cells;
    for (int i = first; i < end; ++i) cells.push_back({i, 0});
    Batch batch = runner.start(std::move(cells));
    runner.advance(batch, moment.steps, stage_of(progress, 1.0 * first / count, 1.0 * end / count));
    batch = runner.settled(std::move(batch), moment);
    for_each_index(batch.cells.size(), cells_a_task, [&](std::size_t i) {
      const double* const record = &batch.records[i * kernel.record_size()];
      if (soundness(kernel, record, plan_.dt.value()) == 0) return;
      double* const row = &ends[(first + i) * model.shown_size];
      std::copy_n(record, model.shown_size, row);
      const Values start = plan_.values_at(batch.cells[i]);
      for (const double* turns = record + model.state_size; const std::size_t j : model.angles)
        row[j] += two_pi * *turns++ + (start[j] - in_one_turn(start[j]));
    });
  }
}

void Evolution::follow_the_rest(std::span<double> ends) const {
  const Model& model = *plan_.kernel.model;
  for_each_index(plan_.size().count(), 1, [&](std::size_t i) {
    const Values values = plan_.values_at({static_cast<int>(i), 0});
    double* const row = &ends[i * model.shown_size];
    if (!std::isnan(*row) && !needs_following(model, values, plan_.kernel.units)) return;
    const State state = adaptive_trajectory(model, values)->state_at(plan_.scene.time.value());
    std::copy_n(state.begin(), model.shown_size, row);
  });
}

}  // namespace swingmap
