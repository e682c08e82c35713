#pragma once

#include <map>

#include "app/live/grid.hpp"

namespace swingmap {

/// Chooses the finest grid that plays in real time.
class GridChooser {
 public:
  /// `steps_a_second` is what the engine does with nothing else to do. A picture costs each cell as
  /// much as `steps_a_picture`.
  explicit GridChooser(double steps_a_second = 0, double steps_a_picture = 1)
      : rate_(steps_a_second), steps_a_picture_(steps_a_picture) {}

  /// How many of the plan's cells lie along the side of one of the grid to play, from 1. `speed` is
  /// in simulated seconds a second.
  [[nodiscard]] double coarseness_for(const Plan& plan, double speed) const;

  /// A picture has taken `seconds`. Says whether the grid has now proved too fine, in which case
  /// coarseness_for() has become more careful.
  bool note_picture(double seconds);

 private:
  double rate_;
  double steps_a_picture_;
  std::vector<double> seconds_;  ///< Of each picture since it last judged.
};

/// Grids of one view, from the plan's own to very coarse ones that can show it sooner. Each goes by
/// its coarseness: how many of the plan's cells lie along the side of one of its own.
class GridLadder {
 public:
  GridLadder(Engine& engine, BurstRunner& bursts, std::size_t checkpoint_bytes)
      : engine_(engine), bursts_(bursts), checkpoint_bytes_(checkpoint_bytes) {}

  /// `aim` is the coarseness of the finest grid wanted. Without `previews` it is the only one.
  void show(std::shared_ptr<const Plan> plan, double aim, bool previews);

  /// Forgets the grids that took shortcuts.
  void drop_shortcuts();

  /// Brings a grid up to the present view, and makes it wait for `time`.
  Grid& grid(double coarseness, double time);
  [[nodiscard]] double aim() const { return rungs_.front(); }

  /// The grid to work on next: the coarsest that is worth its time. None is that which is no finer
  /// than `shown`, the coarseness of what can be seen already.
  Grid& next_to_catch_up(double time, const Chart* chart, double shown);

  /// Those that have cells at `time`, finest first, down to the first that is complete.
  [[nodiscard]] std::vector<std::pair<double, Grid*>> in_use(double time) const;

 private:
  struct Rung {
    std::unique_ptr<Grid> grid;
    std::shared_ptr<const Plan> view;  ///< The finest plan, when the grid last followed it.
  };

  Engine& engine_;
  BurstRunner& bursts_;
  std::size_t checkpoint_bytes_;
  std::shared_ptr<const Plan> plan_;
  std::vector<double> rungs_;  ///< Finest first.
  std::map<double, Rung> grids_;
};

}  // namespace swingmap
