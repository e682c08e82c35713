#pragma once

#include <optional>

#include "app/live/checkpoints.hpp"
#include "core/compute/resident/burst_runner.hpp"

namespace swingmap {

/// One plan's pendulums on an engine, following a moving view and a moving time. A rectangle of
/// them is at the present moment, and grows strip by strip from one place in the view. Of a
/// mirrored view only the computed half is kept. A deep plan's chart must cover the moment.
class Grid {
 public:
  /// The engine and the bursts must outlive it.
  Grid(Engine& engine, BurstRunner& bursts, std::size_t checkpoint_bytes)
      : engine_(engine), bursts_(bursts), checkpoints_(checkpoint_bytes) {}

  /// Keeps the pendulums that `plan` starts exactly as the last plan did, and forgets the rest.
  void show(std::shared_ptr<const Plan> plan);
  /// Every cell then has to catch up, unless the time is the same.
  void jump_to(double time);
  /// Takes the cells that have caught up to a later time.
  void play_to(double time, const Chart* chart, const BurstRunner::OnBand& on_band = {});
  /// Spends about `seconds` on the others, first those nearest to `focus`, a share of the view.
  void catch_up(const Chart* chart, double seconds, glm::dvec2 focus = glm::dvec2(0.5));

  [[nodiscard]] const std::shared_ptr<const Plan>& plan() const { return plan_; }
  [[nodiscard]] const Moment& moment() const { return moment_; }
  /// The cells that have caught up. Unless there are none, they are settled in ensemble().
  [[nodiscard]] const Area& ready() const { return ready_; }
  [[nodiscard]] const Ensemble& ensemble() const { return *ensemble_; }
  [[nodiscard]] bool is_complete() const { return ready_ == plan_->computed_area(); }
  /// Whether any of its pendulums may have been spared some steps.
  [[nodiscard]] bool has_shortcuts() const { return has_shortcuts_; }
  [[nodiscard]] double share() const;
  /// Roughly how long catching up will take.
  [[nodiscard]] double seconds_left(const Chart* chart) const;

 private:
  void pan_to(const std::shared_ptr<const Plan>& plan);
  /// The checkpoint that the next strip can start from, if any.
  [[nodiscard]] const Checkpoints::Checkpoint* next_source() const;
  [[nodiscard]] double seconds_a_cell(const Chart* chart) const;
  void begin_strip(const Chart* chart, double seconds, glm::dvec2 focus);
  /// As BurstRunner::advance(), but it stops to offer a checkpoint on the way.
  std::int64_t carry(const Area& part, std::int64_t from, const Chart* chart, double seconds,
                     const BurstRunner::OnBand& on_band);

  Engine& engine_;
  BurstRunner& bursts_;
  std::shared_ptr<const Plan> plan_;
  std::optional<Ensemble> ensemble_;
  Checkpoints checkpoints_;
  Moment moment_;
  Area ready_;
  bool has_shortcuts_ = false;
  std::optional<Arrival> strip_;  ///< On its way to the present, beside ready_.
};

}  // namespace swingmap
