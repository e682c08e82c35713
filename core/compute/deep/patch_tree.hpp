#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "core/compute/deep/patch_run.hpp"

namespace swingmap {

/// The patches of one motion. Each splits in four when its polynomials fail, until its quarters
/// would have too few cells to pay. They lie on a binary lattice of the plane, so a cell's record
/// follows from its plan alone, and views with cells of about one size share them. The first ones
/// begin at the start, or in a deep view where the survey's own patch ends. Safe for threads.
class PatchTree {
 public:
  /// The one that is in use for the plan's motion, or else a new one.
  static std::shared_ptr<PatchTree> of(const Plan& plan);

  explicit PatchTree(Plan plan) : motion_(std::move(plan)) {}

  /// A row of cells, where a patch has left them.
  struct Row {
    std::size_t first;  ///< The place of the first in the list.
    std::int64_t step;
    double gap;  ///< Roughly how far apart neighbours' states are, in their units.
    std::span<const double> numbers;  ///< Each one's record, without any clock.
  };
  /// It is called on several threads at once.
  using Landing = std::function<void(const Row&)>;

  /// Takes cells as far toward step `goal` as patches go. It says nothing of those for which they
  /// go nowhere. A deep plan needs its chart. Returns the pendulum-steps taken.
  double carry(const Plan& plan, const Chart* chart, std::span<const Cell> cells, std::int64_t goal,
               const Landing& land);

 private:
  class Descent;
  /// The first step, the lattice's unit, and a box's middle, which says its size too.
  using Key = std::tuple<std::int64_t, double, double, double, double>;

  [[nodiscard]] std::optional<PatchRun> recall(const Key& key);
  void keep(const Key& key, const PatchRun& run);

  Plan motion_;
  std::mutex mutex_;
  /// When the first is full, it replaces the second.
  std::array<std::map<Key, PatchRun>, 2> runs_;
};

}  // namespace swingmap
