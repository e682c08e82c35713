#include "core/compute/runs/sounding.hpp"

#include "core/base/recent.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/laps/box_builder.hpp"
#include "core/compute/runs/runner.hpp"

namespace swingmap {
namespace {

constexpr int sounding_side = 24;
/// The shore is still once so few of the sample have gone in the last three quarters of the time.
/// Its finest parts are worth a little more.
constexpr double still_share = 0.012;
/// The time is doubled until that has taken so many leaps for each regular pendulum, or so many
/// steps for each cell.
constexpr double most_laps = 400;
constexpr double most_steps_each = 1000;
/// Samples are added until a cell would be stepped through gaps for so few natural times in all.
constexpr double few_gaps = 16;
constexpr std::size_t most_sample_rounds = 8;

/// Runs the sample on to a time, and gives its values and the work as a share of the most.
using SampleRun = std::function<std::pair<std::vector<double>, double>(double time)>;

Sounding deepened(const Plan& plan, const SampleRun& run, const Progress& progress) {
  Sounding sounding{2.5 * plan.kernel.units.short_run()};
  for (int round = 1;; ++round, sounding.depth *= 2) {
    const auto [values, work] = run(sounding.depth);
    progress(1 - std::pow(0.85, round));
    sounding.times = values;
    sounding.regular = std::ranges::count(values, never);
    std::erase_if(sounding.times, [](double value) { return !std::isfinite(value); });
    std::ranges::sort(sounding.times);
    const auto late = static_cast<double>(
        sounding.times.end() - std::ranges::lower_bound(sounding.times, sounding.depth / 4));
    const double few = still_share * static_cast<double>(values.size());
    const bool has_shore = static_cast<double>(sounding.times.size()) > 2 * few;
    if (sounding.regular == 0 || (has_shore && late < few && work > 0.25) ||
        work > (has_shore && 3 * late < static_cast<double>(sounding.times.size()) ? 1 : 5) ||
        2 * sounding.depth > most_steps * plan.dt.value())
      return sounding;
  }
}

/// No two have the same energy, as a grid's might, and each `round` gives others.
std::vector<LapRecord> scattered_records(const Gate& gate, const View& view, std::size_t round) {
  constexpr std::size_t count = std::size_t{sounding_side} * sounding_side;
  std::vector<LapRecord> records;
  for (std::size_t i = 0; i < count; ++i) {
    const glm::dvec2 share((static_cast<double>(i) + golden_share(round + 1)) / count,
                           golden_share(round * count + i + 1));
    records.push_back(lap_record(gate, view.at(view.region.off_centre(share - 0.5))));
  }
  return records;
}

Sounding sounding_by_laps(const Gate& gate, const Plan& plan, const Progress& progress) {
  std::vector<LapRecord> sample = scattered_records(gate, plan.view, 0);
  const auto count = static_cast<double>(sample.size());
  BoxBuilder builder(gate, plan, sample);
  const auto run = [&](double time) {
    const LapWork work = builder.advance(sample, time);
    std::vector<double> values;
    for (const LapRecord& record : sample) {
      const double value = lap_value(plan, record, time);
      values.push_back(value <= 0 ? never : value);
    }

    // Those that leave cost the same at any depth, so only the rest are counted.
    const auto left = static_cast<double>(std::ranges::count(values, never));
    return std::pair(values, std::max(work.leaps / std::max(left, 1.0) / most_laps,
                                      work.steps * left / count / count / most_steps_each));
  };
  Sounding sounding = deepened(plan, run, progress);
  // One sample can leave gaps, where regular pendulums would be stepped again and again.
  for (std::size_t round = 1; round < most_sample_rounds; ++round) {
    sample = scattered_records(gate, plan.view, round);
    const double time = std::min(sounding.depth, 40 * plan.kernel.units.short_run());
    builder.advance(sample, time);
    double flown = 0;
    for (const LapRecord& record : sample)
      flown += record.status == LapRecord::Status::chaotic ? 0 : record.flown;

    if (flown / time / count * sounding.depth < few_gaps * gate.tick) break;
    progress(1 - std::pow(0.85, round + 10));
  }
  auto maps = std::make_shared<ReturnMaps>(builder.maps());
  maps->index();
  sounding.maps = std::move(maps);
  return sounding;
}

Sounding sounding_by_steps(const Plan& whole, const Progress& progress) {
  Scene scene = whole.settled_scene();
  fix_spans(scene);
  scene.size = {sounding_side, sounding_side};
  scene.volume.reset();
  scene.exact = true;
  const Plan plan(scene);
  CpuEngine engine;
  StepMeter meter;
  Runner runner(plan, engine, meter);
  Batch batch = runner.start(cells_of(plan.size()));
  const auto run = [&](double time) {
    const double before = meter.steps();
    const Moment moment = moment_at(time, plan.dt.value());
    runner.advance(batch, moment.steps);
    std::vector<double> values;
    runner.read(batch, moment, values);
    const double cost = plan.kernel.integrator->cost / integrators::adaptive.cost;
    return std::pair(values, cost * (meter.steps() - before) / static_cast<double>(values.size()) /
                                 most_steps_each);
  };
  return deepened(plan, run, progress);
}

}  // namespace

std::array<double, 2> Sounding::range_at(double time) const {
  const auto known =
      static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
  if (known == 0) return {time / 30, time};
  // The few that last longest would leave too little of the palette for the rest.
  const double low = 0.9 * times[known / 100];
  return {low, std::min(time, std::max(3 * low, 1.5 * times[known * 97 / 100]))};
}

std::shared_ptr<const Sounding> sounding_of(const Plan& plan, const Progress& progress) {
  const std::optional<Gate> gate = Gate::of(plan);
  const View& view = plan.view;
  using Key = std::tuple<ModelRef, std::array<std::size_t, 2>, Values, Region, Stepping, bool>;
  static RecentAnswers<Key, std::shared_ptr<const Sounding>> recent;
  const Key key(view.model, view.axes, view.off_axes(), view.region, plan.stepping(),
                gate.has_value());
  return recent.get(key, [&] {
    return std::make_shared<const Sounding>(gate ? sounding_by_laps(*gate, plan, progress)
                                                 : sounding_by_steps(plan, progress));
  });
}

LapRecord lap_record(const Gate& gate, const Values& start) {
  if (!all_finite(start)) return {.time = impossible, .status = LapRecord::Status::lost};
  return {gate.start_at(start)};
}

double lap_value(const Plan& plan, const LapRecord& record, double time) {
  if (record.status == LapRecord::Status::lost)
    return is_impossible(record.time) ? impossible : blown_up;
  if (record.status == LapRecord::Status::chaotic && record.time <= time) return record.time;
  if (plan.kernel.map->measure == nullptr) return never;
  return calm_value(*plan.kernel.model, plan.kernel.units, record.sum, record.time);
}

}  // namespace swingmap
