#include "core/compute/resident/burst_runner.hpp"

#include <atomic>

#include "core/base/stopwatch.hpp"

namespace swingmap {
namespace {

std::int64_t leap_toward(Ensemble& ensemble, const Area& part, std::int64_t from, std::int64_t to,
                         const Chart* chart) {
  const std::int64_t landing = landing_step(chart, from, to);
  if (landing > from) ensemble.leap(part, from, *chart, *chart->sheet_before(to));
  return landing;
}

}  // namespace

std::int64_t landing_step(const Chart* chart, std::int64_t from, std::int64_t to) {
  const Chart::Sheet* const sheet = chart != nullptr ? chart->sheet_before(to) : nullptr;
  return sheet != nullptr ? std::max(from, sheet->step) : from;
}

Arrival BurstRunner::start(Ensemble& ensemble, const Area& part, std::int64_t goal) {
  if (!takes_shortcuts || !Shortcut::is_worth(ensemble.plan(), ensemble.engine(), goal)) {
    ensemble.start(part);
    return {part};
  }
  const Stopwatch stopwatch;
  auto shortcut = std::make_unique<Shortcut>(ensemble.plan(), ensemble.engine(), list_meter_,
                                             std::vector{part}, goal);
  patches_ = shortcut->patches();
  return {part, goal, std::move(shortcut), ensemble.shared_plan(), stopwatch.seconds()};
}

bool BurstRunner::receive(Ensemble& ensemble, Arrival& arrival, double seconds,
                          const Progress& progress) {
  if (!arrival.shortcut) return true;
  // Few of its pendulums run at any one step, and each call has to sort them all.
  const int steps = std::max(256, affordable(arrival.area, arrival.step, 4 * seconds));
  const Stopwatch stopwatch;
  const bool has_arrived = arrival.shortcut->advance(steps, progress);
  if (has_arrived) ensemble.put(arrival.area, arrival.shortcut->batch().records, arrival.step);
  arrival.seconds += stopwatch.seconds();
  if (!has_arrived) return false;
  const double plain = static_cast<double>(arrival.area.count()) *
                       static_cast<double>(arrival.shortcut->steps()) / rate();
  gain_ = std::max(1.0, plain / arrival.seconds);
  arrival.shortcut.reset();
  return true;
}

int BurstRunner::affordable(const Area& part, std::int64_t steps, double seconds) const {
  const double most = std::ceil(rate() * seconds / static_cast<double>(part.count()));
  return static_cast<int>(
      std::min({static_cast<double>(steps), std::max(most, 1.0), double{Engine::most_steps}}));
}

void BurstRunner::take(Ensemble& ensemble, const Area& part, std::int64_t from, int count,
                       const OnBand* then) {
  const Stopwatch stopwatch;
  std::atomic<double> taken = 0;
  const auto work = [&](const Area& band) {
    taken += ensemble.step(band, from, count);
    if (then != nullptr) taken += ensemble.settle(band);
    if (then != nullptr && *then) (*then)(band);
  };
  if (then != nullptr && !ensemble.plan().kernel.coupled) {
    ensemble.engine().sweep(part, work);
  } else {
    work(part);
  }
  steps_ += taken;
  if (count > 0) meter_.add(static_cast<double>(part.count()) * count, stopwatch.seconds());
  rate_ = meter_.rate_for(ensemble.plan().kernel);
}

std::int64_t BurstRunner::step_toward(Ensemble& ensemble, const Area& part, std::int64_t from,
                                      std::int64_t to, const Chart* chart, double seconds) {
  from = leap_toward(ensemble, part, from, to, chart);
  const int count = affordable(part, to - from, seconds);
  take(ensemble, part, from, count, nullptr);
  return from + count;
}

std::int64_t BurstRunner::advance(Ensemble& ensemble, const Area& part, std::int64_t from,
                                  const Moment& to, const Chart* chart, double seconds,
                                  const OnBand& on_band) {
  from = leap_toward(ensemble, part, from, to.steps, chart);
  const int count = affordable(part, to.steps - from, seconds);
  const bool arrives = from + count == to.steps;
  if (arrives) ensemble.aim_at(to);
  take(ensemble, part, from, count, arrives ? &on_band : nullptr);
  return from + count;
}

Area BurstRunner::trial_area(const Plan& plan, const Engine& engine) {
  const auto [columns, rows] = plan.size();
  if (plan.kernel.coupled) return {{}, plan.size()};
  const int across = std::min(columns, 2048);
  const int down = std::min({rows, 4096, 1 + static_cast<int>(32 * engine.least_batch()) / across});
  return {{}, {across, down}};
}

double BurstRunner::calibrate(const std::shared_ptr<const Plan>& plan, Engine& engine) {
  constexpr double long_enough = 0.003;
  constexpr int most_steps_timed = 4096;
  Ensemble trial(plan, engine, trial_area(*plan, engine));
  trial.prepare(trial.area());
  double best = 0;
  // The first call may include compiling.
  for (int count = 1, timed = -1; timed < 5;) {
    trial.start(trial.area());
    engine.finish();
    const Stopwatch stopwatch;
    trial.step(trial.area(), 0, count);
    engine.finish();
    const double seconds = stopwatch.seconds();
    best = std::max(best, static_cast<double>(trial.area().count()) * count / seconds);
    if (timed < 0 || seconds > long_enough || count >= most_steps_timed) {
      ++timed;
    } else {
      count *= 4;
    }
  }
  meter_ = {};
  meter_.add(best * long_enough, long_enough);
  return rate_ = best;
}

}  // namespace swingmap
