#include "core/compute/deep/atlas.hpp"

#include <list>
#include <mutex>

#include "core/base/stopwatch.hpp"
#include "core/compute/deep/survey.hpp"

namespace swingmap {
namespace {

constexpr std::size_t most_surveys = 12;

struct Entry {
  explicit Entry(const Plan& plan) : survey(plan) {}

  Survey survey;
  std::mutex mutex;
  std::shared_ptr<const Chart> copy;  ///< Null when out of date.
};

std::shared_ptr<Entry> entry_for(const Plan& plan) {
  static std::mutex mutex;
  static std::list<std::shared_ptr<Entry>> newest_first;
  const std::scoped_lock lock(mutex);
  const auto known = std::ranges::find_if(
      newest_first, [&](const auto& entry) { return entry->survey.plan().same_motion(plan); });
  if (known != newest_first.end()) {
    newest_first.splice(newest_first.begin(), newest_first, known);
  } else {
    newest_first.push_front(std::make_shared<Entry>(plan));
    if (newest_first.size() > most_surveys) newest_first.pop_back();
  }
  return newest_first.front();
}

/// Extends the survey until it covers `step`, or until goes_on(share) is false.
ChartSoFar survey_while(const Plan& plan, std::int64_t step,
                        const std::function<bool(double)>& goes_on) {
  const std::shared_ptr<Entry> entry = entry_for(plan);
  const Chart& chart = entry->survey.chart();
  while (true) {
    // The lock is for one leg at a time, so that two threads can take turns.
    const std::scoped_lock lock(entry->mutex);
    const double share =
        chart.covers(step)
            ? 1
            : std::max(entry->survey.share(),
                       static_cast<double>(chart.last_step()) / static_cast<double>(step));
    if (chart.covers(step) || !goes_on(share)) {
      if (!entry->copy) entry->copy = std::make_shared<const Chart>(chart);
      return {entry->copy, share};
    }
    entry->copy.reset();
    entry->survey.extend();
  }
}

}  // namespace

std::shared_ptr<const Chart> chart_covering(const Plan& plan, std::int64_t step,
                                            const Progress& progress) {
  const auto report = [&](double share) {
    progress(share);
    return true;
  };
  return survey_while(plan, step, report).chart;
}

ChartSoFar chart_toward(const Plan& plan, std::int64_t step, double seconds) {
  const Stopwatch stopwatch;
  return survey_while(plan, step, [&](double /*share*/) { return stopwatch.seconds() < seconds; });
}

}  // namespace swingmap
