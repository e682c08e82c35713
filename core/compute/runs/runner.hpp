#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/progress.hpp"
#include "core/compute/deep/chart.hpp"
#include "core/compute/engines/engine.hpp"
#include "core/compute/runs/sounding.hpp"

namespace swingmap {

class EngineLeaper;

/// Some of a plan's pendulums, or all of a coupled one's in order, at the same whole step.
struct Batch {
  std::vector<Cell> cells;
  std::vector<double> records;
  std::vector<double> constants;
  std::int64_t step = 0;
  std::vector<LapRecord> laps = {};  ///< In place of the records, if the plan has a Gate.
  /// For a Shortcut: the step that it is bound for, and that of each record. Those that are
  /// ahead of the batch wait for it.
  std::int64_t goal = 0;
  std::vector<std::int64_t> reached = {};
  std::vector<char> suits_floats = {};  ///< See Shortcuts::ends_in_floats.
};

/// Counts the pendulum-steps that were really taken, and how fast.
class StepMeter {
 public:
  /// The rate goes by `steps` of the plan's dt, however many adaptive ones they took.
  void add(double steps, double seconds, std::optional<double> really_taken = {});
  /// For steps that say nothing of the rate.
  void count(double steps) { steps_ += steps; }
  [[nodiscard]] double steps() const { return steps_; }
  /// Recent steps a second; a cautious guess before any are taken.
  [[nodiscard]] double rate() const { return recent_steps_ / recent_seconds_; }
  /// That of the quickest call of late. A call may wait for the window's drawing, and if that
  /// counted as slowness, calls would shrink and so wait ever more often.
  [[nodiscard]] double best_rate() const { return std::max(rate(), best_rate_); }
  /// The rate to size a kernel's work by. Pendulums that have retired make a call look too quick.
  [[nodiscard]] double rate_for(const Kernel& kernel) const {
    return kernel.retires() ? rate() : best_rate();
  }

 private:
  double steps_ = 0;
  double best_rate_ = 0;
  double recent_steps_ = 1e3;
  double recent_seconds_ = 1e-3;
};

/// Sizes an engine's calls: short enough to cancel, yet long beside the fixed cost of a call.
class Slicer {
 public:
  /// For `count` pendulums, at the meter's rate.
  [[nodiscard]] int steps_for(std::size_t count, const StepMeter& meter) const;
  void note(int steps, double seconds);

 private:
  double overhead_ = 0;  ///< Seconds; an upper bound, once a shortest slice has been timed.
};

/// Carries a plan's pendulums through time on an engine. A deep plan's chart is surveyed as
/// needed, and so are a shore's return maps.
class Runner {
 public:
  Runner(const Plan& plan, Engine& engine, StepMeter& meter)
      : plan_(plan), engine_(engine), meter_(meter), gate_(Gate::of(plan)) {}

  [[nodiscard]] bool goes_by_laps() const { return gate_.has_value(); }
  /// Spares it the making of the plan's own.
  void use(std::shared_ptr<const Sounding> sounding) { sounding_ = std::move(sounding); }
  [[nodiscard]] Batch start(std::vector<Cell> cells) const;
  /// With room for its records, which are not yet started.
  [[nodiscard]] Batch blank(std::vector<Cell> cells) const;
  /// Takes a deep batch as far toward a step as the chart goes.
  void leap(Batch& batch, std::int64_t to_step, const Progress& progress);
  void advance(Batch& batch, std::int64_t to_step, const Progress& progress = ignore_progress);
  /// A batch at moment.steps, taken on to the moment itself. It is a copy, so that the batch stays
  /// on whole steps.
  [[nodiscard]] Batch settled(Batch batch, const Moment& moment);
  /// Keeps only the pendulums for whose places in the batch `stays` is true.
  void thin(Batch& batch, const std::function<bool(std::size_t)>& stays) const;
  /// The map's values there.
  void read(const Batch& batch, const Moment& moment, std::vector<double>& values);

 private:
  void take_laps(Batch& batch, double time, const Progress& progress);
  void take(Batch& batch, double h, std::int64_t steps, const Progress& progress);
  /// The same for a batch whose pendulums join in or drop out on the way. It takes either those
  /// that are to end in floats, or else the rest.
  void take_some(Batch& batch, bool in_floats, double h, std::int64_t steps,
                 const Progress& progress);
  /// Whether a record needs no more steps, now that the slice from step `from` has ended at `to`.
  [[nodiscard]] bool drops_out(const Batch& batch, double* record, const double* constants,
                               std::int64_t from, std::int64_t to, double h) const;
  /// Takes as many of `steps` as fit a short slice of time, and returns how many.
  int take_slice(const Kernel& kernel, Pendulums pendulums, std::int64_t from_step, double h,
                 std::int64_t steps);

  const Plan& plan_;
  Engine& engine_;
  StepMeter& meter_;
  Slicer slicer_;
  std::shared_ptr<const Chart> chart_;
  std::optional<Gate> gate_;
  std::shared_ptr<const Sounding> sounding_;
  std::shared_ptr<EngineLeaper> leaper_;
};

}  // namespace swingmap
