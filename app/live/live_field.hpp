#pragma once

#include <memory>
#include <vector>

#include "app/live/cell_store.hpp"
#include "app/live/moving_field.hpp"
#include "app/live/preview.hpp"
#include "core/compute/deep/atlas.hpp"

namespace swingmap {

/// A map that follows a moving view and a moving time in short slices of work. Once complete, it
/// holds exactly what compute_field() gives for that view and time.
class LiveField final : public MovingField {
 public:
  explicit LiveField(std::size_t checkpoint_bytes = CellStore::default_checkpoint_bytes)
      : store_(checkpoint_bytes) {}

  void show(std::shared_ptr<const Plan> plan) override;
  /// The next show() starts every pendulum again, keeping the picture only as a guess.
  void forget() override;
  /// Every cell then has to catch up.
  void jump_to(double time) override;
  /// Only the cells that have caught up move.
  void play_toward(double time, Engine& engine, double seconds) override;
  /// Coarse first, and from the middle outward.
  void catch_up(Engine& engine, double seconds) override;

  [[nodiscard]] const Field& field() const override { return preview_.field(); }
  [[nodiscard]] double time() const override { return moment_.time; }
  [[nodiscard]] double exact_share() const override;
  [[nodiscard]] SurveyStatus survey_status() const override;

 private:
  void order_cells();
  void confirm_exact_cells();
  [[nodiscard]] bool lags(Cell cell) const {
    return !preview_.is_exact(cell) && plan_->is_computed(cell);
  }
  /// Spends up to `seconds` on a deep plan's chart, and says whether it then covers `step`.
  bool survey(std::int64_t step, double seconds);
  /// Where the engine takes over on the way from one step to another.
  [[nodiscard]] std::int64_t leap(std::int64_t from, std::int64_t to) const;
  /// Takes batch_.cells from one step to another, and shows them if that is the present.
  void carry(Engine& engine, std::int64_t from, std::int64_t to);

  std::shared_ptr<const Plan> plan_;
  ChartSoFar surveyed_;
  CellStore store_;
  Preview preview_;
  Moment moment_;
  std::size_t guesses_ = 0;
  std::vector<Cell> order_;
  std::size_t next_ = 0;  ///< No cell before this one in order_ lags.
  Batch batch_;
  std::vector<double> values_;
};

}  // namespace swingmap
