#pragma once

#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/sites.hpp"

namespace swingmap {

/// A chain or mesh, followed forward in time in double precision.
class ChainRun {
 public:
  /// Adaptive, for a chain, by DOP853; or else by RK4 at the plan's step.
  ChainRun(Plan plan, bool adaptive);

  /// x1, v1, x2, v2, … Times must not fall from call to call. All NaN once the run has blown up.
  const std::vector<double>& state_at(double time);
  /// At the last time asked for.
  [[nodiscard]] double energy() const;

 private:
  /// Returns the step's error.
  double attempt(double h, std::vector<double>& next);
  void adapt_to(double time);

  Plan plan_;
  bool adaptive_;
  CpuEngine engine_;
  StepMeter meter_;
  Runner runner_{plan_, engine_, meter_};
  Batch stepped_;
  Batch now_;
  StepControl control_;
  std::vector<double> slopes_;
};

}  // namespace swingmap
