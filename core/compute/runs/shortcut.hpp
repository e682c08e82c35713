#pragma once

#include "core/compute/deep/patch_tree.hpp"
#include "core/compute/runs/runner.hpp"

namespace swingmap {

/// Takes rectangles of a picture's cells from their starts to one step, by the plan's Shortcuts.
/// Patches carry them as far as they can, and an engine steps each from there until it goes dark.
/// A pixel whose diagonal samples all go dark does without its others.
class Shortcut {
 public:
  /// Whether there are any worth taking on the way to that step.
  static bool is_worth(const Plan& plan, const Engine& engine, std::int64_t goal);

  /// The areas hold whole pixels. The plan, the engine and the meter must outlive it.
  Shortcut(const Plan& plan, Engine& engine, StepMeter& meter, std::vector<Area> areas,
           std::int64_t goal);

  /// Goes on by this many steps at most, and says whether it has arrived.
  bool advance(std::int64_t steps, const Progress& progress = ignore_progress);
  void finish(const Progress& progress);
  /// Each area's cells in turn, row by row. It means nothing until it has arrived.
  [[nodiscard]] Batch& batch() { return batch_; }
  /// Those that each cell would take without it.
  [[nodiscard]] std::int64_t steps() const { return batch_.goal - first_step_; }
  /// While anyone keeps these, later shortcuts share them.
  [[nodiscard]] const std::shared_ptr<PatchTree>& patches() const { return patches_; }

 private:
  void take_patches(const Chart* chart, bool are_started, StepMeter& meter);
  /// Calls visit(i, first, columns) for each sample that is off its pixel's diagonal, with the
  /// place of the pixel's first sample and the length of a row.
  void for_each_spare(const auto& visit) const;
  void hold_spares();
  void release_spares();

  const Plan& plan_;
  Runner runner_;
  std::vector<Area> areas_;
  std::shared_ptr<PatchTree> patches_;
  Batch batch_;
  std::int64_t first_step_ = 0;
  /// While the spare samples wait: the step at which the patches left each record.
  std::vector<std::int64_t> landings_;
  bool has_two_rounds_ = false;
};

}  // namespace swingmap
