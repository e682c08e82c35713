#pragma once

#include "core/compute/resident/ensemble.hpp"
#include "core/compute/runs/shortcut.hpp"

namespace swingmap {

/// A part of an ensemble on its way from its start.
struct Arrival {
  Area area;
  std::int64_t step = 0;
  /// While there is one, the host has the pendulums, and `step` is the one that they are bound for.
  std::unique_ptr<Shortcut> shortcut = nullptr;
  std::shared_ptr<const Plan> plan = nullptr;  ///< The shortcut's.
  double seconds = 0;                          ///< Spent on that.
};

/// Takes parts of ensembles through time in short slices, and learns how fast that goes.
class BurstRunner {
 public:
  /// Given each band of a part as soon as it is settled, while it is still in cache. It may be
  /// called on several threads at once.
  using OnBand = std::function<void(const Area&)>;

  bool takes_shortcuts = true;

  /// Starts a part that is wanted at step `goal`.
  Arrival start(Ensemble& ensemble, const Area& part, std::int64_t goal);
  /// Spends about `seconds` on any shortcut, and says whether the ensemble now has the part.
  bool receive(Ensemble& ensemble, Arrival& arrival, double seconds,
               const Progress& progress = ignore_progress);
  /// Lets go of the patches that the last shortcut used, which are kept for the next.
  void forget_patches() { patches_.reset(); }
  /// How many times sooner than by steps the last shortcut arrived.
  [[nodiscard]] double gain() const { return gain_; }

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
  [[nodiscard]] double rate() const { return rate_; }
  /// Pendulum-steps really taken.
  [[nodiscard]] double steps() const { return steps_ + list_meter_.steps(); }

 private:
  [[nodiscard]] int affordable(const Area& part, std::int64_t steps, double seconds) const;
  void take(Ensemble& ensemble, const Area& part, std::int64_t from, int count, const OnBand* then);

  StepMeter meter_;
  double rate_ = meter_.rate();
  double steps_ = 0;
  StepMeter list_meter_;
  std::shared_ptr<PatchTree> patches_;
  double gain_ = 1;
};

/// Where an engine takes over on the way from one step to another.
std::int64_t landing_step(const Chart* chart, std::int64_t from, std::int64_t to);

}  // namespace swingmap
