#include "app/live/grid_ladder.hpp"

#include "app/live/navigator.hpp"

namespace swingmap {
namespace {

/// No grid is played with fewer cells across its shorter side than the default scene has.
constexpr double fewest_played_across = 350;
constexpr double fewest_preview_cells = 1000;
/// A grid that catches up this soon needs no preview.
constexpr double no_wait = 0.08;

/// The plan's view with fewer cells. After a pan it is moved by up to half a cell, onto the lattice
/// of the one `before` it, so that most of its pendulums are the same.
Plan coarser(const Plan& plan, double coarseness, const Plan* before) {
  const auto fewer = [&](int count) {
    return std::max(1, static_cast<int>(std::lround(count / coarseness)));
  };
  Plan coarse = resampled(plan, {fewer(plan.size().columns), fewer(plan.size().rows)});
  if (before == nullptr || plan.is_mirrored() || !before->same_motion(coarse) ||
      before->size() != coarse.size() || spans_of(before->scene) != spans_of(coarse.scene)) {
    return coarse;
  }
  Scene moved = coarse.scene;
  centre_scene(moved, nearest_on_lattice(before->scene, plan.view.region.centre), exactly);
  Plan snapped(std::move(moved));
  snapped.kernel.map = plan.kernel.map;
  snapped.shortcuts = plan.shortcuts;
  // A deep view must stay on the tile that has been surveyed.
  return snapped.same_motion(coarse) ? snapped : coarse;
}

}  // namespace

double GridChooser::coarseness_for(const Plan& plan, double speed) const {
  // The rest of the time is for drawing the window, which may be on the same cores.
  constexpr double usable_share = 0.7;
  // Each of 30 pictures a second costs about two steps.
  constexpr double steps_for_pictures = 60;
  const double wanted = static_cast<double>(plan.computed_area().count()) *
                        (speed / plan.dt.value() + steps_for_pictures);
  // In quarters of an octave, so that a small change keeps the grid that has caught up.
  const double coarseness =
      std::exp2(std::ceil(2 * std::log2(wanted / (usable_share * rate_))) / 4);
  const double coarsest = std::min(plan.size().columns, plan.size().rows) / fewest_played_across;
  return std::max(1.0, std::min(coarseness, coarsest));
}

bool GridChooser::note_picture(double seconds, double lag) {
  // A grid that only just keeps up does so with few pictures, each of which is this far behind.
  constexpr double longest_lag = 0.075;
  constexpr double patience = 0.7;
  // One slow picture, such as one that waits for the compiler, proves nothing.
  seconds_behind_ = lag > longest_lag ? seconds_behind_ + std::min(seconds, patience / 4) : 0;
  if (seconds_behind_ < patience) return false;
  seconds_behind_ = 0;
  rate_ /= lag > 2 * longest_lag ? 2 : 1.5;
  return true;
}

void GridLadder::show(std::shared_ptr<const Plan> plan, double aim, bool previews) {
  const bool is_new_motion = plan_ && !plan_->same_motion(*plan);
  plan_ = std::move(plan);
  rungs_ = {aim};
  // The last grid to be played stays of use at rest, as the best preview there is.
  const auto played = std::ranges::find_if(
      grids_, [&](const auto& entry) { return entry.first > aim && entry.second.view == plan_; });
  if (previews && played != grids_.end() && played->first < 2 * aim)
    rungs_.push_back(played->first);
  for (int stride = 2; previews && static_cast<double>(plan_->size().count()) >=
                                       fewest_preview_cells * stride * stride;
       stride *= 2) {
    if (stride > 1.4 * rungs_.back()) rungs_.push_back(stride);
  }
  std::erase_if(grids_, [&](const auto& entry) {
    return is_new_motion || (entry.first != 1 && std::ranges::count(rungs_, entry.first) == 0);
  });
}

void GridLadder::drop_shortcuts() {
  std::erase_if(grids_, [](const auto& entry) { return entry.second.grid->has_shortcuts(); });
}

Grid& GridLadder::grid(double coarseness, double time) {
  auto& [grid, view] = grids_[coarseness];
  if (!grid) {
    const double share = coarseness == 1 ? 1 : 0.5 / coarseness;
    grid = std::make_unique<Grid>(
        engine_, bursts_, static_cast<std::size_t>(static_cast<double>(checkpoint_bytes_) * share));
  }
  if (view != plan_) {
    grid->show(coarseness == 1
                   ? plan_
                   : std::make_shared<const Plan>(coarser(*plan_, coarseness, grid->plan().get())));
    view = plan_;
  }
  grid->jump_to(time);
  return *grid;
}

Grid& GridLadder::next_to_catch_up(double time, const Chart* chart, double shown) {
  Grid* chosen = &grid(aim(), time);
  for (const double coarseness : std::span(rungs_).subspan(1)) {
    const double wait = chosen->seconds_left(chart);
    if (wait < no_wait || coarseness >= shown) break;
    Grid& preview = grid(coarseness, time);
    if (preview.is_complete()) break;
    if (preview.seconds_left(chart) < wait / 2) chosen = &preview;
  }
  return *chosen;
}

std::vector<std::pair<double, Grid*>> GridLadder::in_use(double time) const {
  std::vector<std::pair<double, Grid*>> found;
  for (const double coarseness : rungs_) {
    const auto entry = grids_.find(coarseness);
    if (entry == grids_.end()) continue;
    const auto& [grid, view] = entry->second;
    if (view != plan_ || grid->moment().time != time) continue;
    found.emplace_back(coarseness, grid.get());
    if (grid->is_complete()) break;
  }
  return found;
}

}  // namespace swingmap
