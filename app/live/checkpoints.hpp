#pragma once

#include <vector>

#include "core/compute/resident/ensemble.hpp"

namespace swingmap {

/// Copies of a grid's records at earlier steps, kept by its engine, for scrubbing.
class Checkpoints {
 public:
  struct Checkpoint {
    std::int64_t step = 0;
    Area held;
    std::unique_ptr<Planes> records;
  };

  explicit Checkpoints(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  void clear();
  /// Spreads them over the plan's timeline, and keeps those that still fit in.
  void space_for(const Plan& plan);
  /// After a pan, which moves no memory here: each cell lies `shift` further on, and only those in
  /// `kept` are still of use.
  void renumber(Cell shift, const Area& kept);

  /// The first step after `step` at which records are worth offering.
  [[nodiscard]] std::int64_t next_after(std::int64_t step) const;
  void offer(const Ensemble& ensemble, const Area& part, std::int64_t step);
  /// Keeps what a jump in time would lose, unless more than that is kept from an earlier jump.
  void keep_aside(const Ensemble& ensemble, const Area& part, std::int64_t step);

  /// The latest, up to `goal`, that holds the part and at least `least_cells`. It may be null.
  [[nodiscard]] const Checkpoint* latest(const Area& part, std::int64_t goal,
                                         std::size_t least_cells = 1) const;
  [[nodiscard]] std::size_t count() const { return spaced_.size(); }

 private:
  std::size_t most_bytes_;
  std::int64_t interval_ = 1;
  std::vector<Checkpoint> spaced_;  ///< Number k is at step (k + 1)·interval_.
  Checkpoint aside_;
};

}  // namespace swingmap
