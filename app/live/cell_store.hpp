#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/scene/plan.hpp"

namespace swingmap {

/// Each cell's latest record, and earlier ones for scrubbing back. Cells lie on a torus, so that a
/// pan moves no memory. Different cells may be loaded and saved from different threads.
class CellStore {
 public:
  static constexpr std::size_t default_checkpoint_bytes = std::size_t{512} << 20;

  explicit CellStore(std::size_t checkpoint_bytes) : checkpoint_bytes_(checkpoint_bytes) {}

  /// Keeps the pendulums that `plan` starts exactly as the last plan did, and forgets the rest.
  void retarget(std::shared_ptr<const Plan> plan);
  void forget() { plan_.reset(); }
  [[nodiscard]] bool has(Cell cell) const { return steps_[slot_of(cell)] >= 0; }

  /// The latest step, up to `goal`, that load() can give without computing.
  [[nodiscard]] std::int64_t best_step(Cell cell, std::int64_t goal) const;
  void load(Cell cell, std::int64_t step, double* record) const;
  void save(Cell cell, std::int64_t step, const double* record);
  /// The first step after `step` at which records are worth saving on the way.
  [[nodiscard]] std::int64_t next_checkpoint(std::int64_t step) const;
  [[nodiscard]] std::size_t checkpoint_count() const { return checkpoints_.size(); }

 private:
  // Unlike a vector, this takes no real memory until it is written.
  using Records = std::unique_ptr<double[]>;  // NOLINT(modernize-avoid-c-arrays)

  [[nodiscard]] std::size_t slot_of(Cell cell) const {
    const int column = cell.column + origin_.column;
    const int row = cell.row + origin_.row;
    return size_.index_of({column < size_.columns ? column : column - size_.columns,
                           row < size_.rows ? row : row - size_.rows});
  }
  [[nodiscard]] Records make_records() const;
  void fill_mirror_half();
  void shift_to(const Plan& plan);
  void space_checkpoints();

  std::size_t checkpoint_bytes_;
  std::shared_ptr<const Plan> plan_;
  Size size_;
  Cell origin_;
  std::size_t record_size_ = 0;
  std::vector<std::int32_t> steps_;  ///< −1 where there is no record.
  Records records_;
  std::int64_t interval_ = 1;  ///< Checkpoint k is at step (k + 1)·interval_.
  std::vector<Records> checkpoints_;
  std::vector<std::uint16_t> saved_;  ///< Bit k is set if the cell is in checkpoint k.
};

}  // namespace swingmap
