#pragma once

// The last few surveys are kept, and shared among threads, so that panning, zooming, launching and
// saving in one place all draw on the same work. A chart follows from its plan alone, so nothing
// but the time taken depends on what is kept.

#include <memory>

#include "core/base/progress.hpp"
#include "core/compute/deep/chart.hpp"

namespace swingmap {

/// A deep plan's chart, surveyed until it covers `step`. Cancelling loses none of the work.
std::shared_ptr<const Chart> chart_covering(const Plan& plan, std::int64_t step,
                                            const Progress& progress);

struct ChartSoFar {
  std::shared_ptr<const Chart> chart;
  double share = 1;  ///< Of the work needed to cover the step.
};

/// The same, but it stops after about `seconds`.
ChartSoFar chart_toward(const Plan& plan, std::int64_t step, double seconds);

}  // namespace swingmap
