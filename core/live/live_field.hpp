#pragma once

#include <memory>
#include <vector>

#include "core/deep/atlas.hpp"
#include "core/engine/runner.hpp"
#include "core/live/cell_store.hpp"
#include "core/live/preview.hpp"

namespace swingmap {

/// A map that follows a moving view and a moving time in short slices of work. Once complete, it
/// holds exactly what compute_field() gives for that view and time.
class LiveField {
 public:
  explicit LiveField(std::size_t checkpoint_bytes = CellStore::default_checkpoint_bytes)
      : store_(checkpoint_bytes) {}

  /// The plan's scene gives the timeline's end; its time is not used.
  void show(std::shared_ptr<const Plan> plan);
  /// The next show() starts every pendulum again, keeping the picture only as a guess.
  void forget();
  /// Every cell then has to catch up.
  void jump_to(double time);
  /// Moves the cells that have caught up toward a later time, as far as about `seconds` of work go.
  void play_toward(double time, Engine& engine, double seconds);
  /// Spends about `seconds` on the other cells: coarse first, and from the middle outward.
  void catch_up(Engine& engine, double seconds);

  [[nodiscard]] const Field& field() const { return preview_.field(); }
  [[nodiscard]] double time() const { return moment_.time; }
  [[nodiscard]] bool is_complete() const { return guesses_ == 0; }
  [[nodiscard]] double exact_share() const;
  /// How much is done of the full-precision work that the time last asked for needs; 1 if none is.
  [[nodiscard]] double survey_share() const { return surveyed_.share; }
  [[nodiscard]] bool is_doubtful() const {
    return surveyed_.chart && surveyed_.chart->doubts(*plan_, moment_.steps);
  }
  /// The time up to which a deep view has been surveyed.
  [[nodiscard]] double surveyed_time() const;
  [[nodiscard]] const StepMeter& meter() const { return meter_; }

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
  StepMeter meter_;
  Batch batch_;
  std::vector<double> values_;
};

}  // namespace swingmap
