#pragma once

#include <memory>
#include <vector>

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
  [[nodiscard]] const StepMeter& meter() const { return meter_; }

 private:
  void order_cells();
  void confirm_exact_cells();
  [[nodiscard]] bool lags(Cell cell) const {
    return !preview_.is_exact(cell) && plan_->is_computed(cell);
  }
  /// Takes batch_.cells from one step to another, and shows them if that is the present.
  void carry(Engine& engine, std::int64_t from, std::int64_t to);

  std::shared_ptr<const Plan> plan_;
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
