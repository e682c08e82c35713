#pragma once

#include "core/compute/resident/ensemble.hpp"
#include "core/compute/runs/runner.hpp"

namespace swingmap {

/// Takes parts of ensembles through time in short slices, and learns how fast that goes.
class BurstRunner {
 public:
  /// Given each band of a part as soon as it is settled, while it is still in cache. It may be
  /// called on several threads at once.
  using OnBand = std::function<void(const Area&)>;

  /// Takes a part from step `from` toward a moment for about `seconds`, and returns the step
  /// reached. If that is the moment's, the part is settled there. A deep plan needs its chart.
  std::int64_t advance(Ensemble& ensemble, const Area& part, std::int64_t from, const Moment& to,
                       const Chart* chart, double seconds, const OnBand& on_band = {});
  /// The same toward a whole step, without settling.
  std::int64_t step_toward(Ensemble& ensemble, const Area& part, std::int64_t from, std::int64_t to,
                           const Chart* chart, double seconds);

  /// Times a few of the plan's pendulums, for some hundredths of a second. Returns the best rate.
  double calibrate(const std::shared_ptr<const Plan>& plan, Engine& engine);

  /// The pendulums that it times.
  static Area trial_area(const Plan& plan, const Engine& engine);

  /// Steps a second of late, counting pendulums whose event has come as if they still ran.
  [[nodiscard]] double rate() const { return meter_.rate(); }
  /// Pendulum-steps really taken.
  [[nodiscard]] double steps() const { return steps_; }

 private:
  [[nodiscard]] int affordable(const Area& part, std::int64_t steps, double seconds) const;
  void take(Ensemble& ensemble, const Area& part, std::int64_t from, int count, const OnBand* then);

  StepMeter meter_;
  double steps_ = 0;
};

/// Where an engine takes over on the way from one step to another.
std::int64_t landing_step(const Chart* chart, std::int64_t from, std::int64_t to);

}  // namespace swingmap
