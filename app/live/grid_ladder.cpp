#include "app/live/grid_ladder.hpp"

#include <algorithm>
#include <numeric>

#include "app/live/navigator.hpp"

namespace swingmap {
namespace {

/// No grid is played with fewer cells across its shorter side than the default scene has.
constexpr double fewest_played_across = 350;
constexpr double fewest_preview_cells = 1000;
/// A grid that catches up in this many seconds, over a preview's coarseness, does without that one.
constexpr double no_wait = 2;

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
  centre_scene(moved, before->view.nearest_on_lattice(plan.view.region.centre), exactly);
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
  constexpr double pictures_a_second = 45;
  const double wanted = static_cast<double>(plan.computed_area().count()) *
                        (speed / plan.dt.value() + pictures_a_second * steps_a_picture_);
  // In quarters of an octave, so that a small change keeps the grid that has caught up.
  const double coarseness =
      std::exp2(std::ceil(2 * std::log2(wanted / (usable_share * rate_))) / 4);
  const double coarsest = std::min(plan.size().columns, plan.size().rows) / fewest_played_across;
  return std::max(1.0, std::min(coarseness, coarsest));
}

bool GridChooser::note_picture(double seconds) {
  // Keeping up with the clock is not enough: a grid that only just does so takes many steps for
  // each of a few pictures.
  constexpr double longest_picture = 0.022;
  constexpr double patience = 0.7;
  constexpr std::size_t ample_pictures = 20;
  // A few slow pictures, as after a wait for the compiler, prove nothing.
  seconds_.push_back(std::min(seconds, patience / 4));
  if (std::reduce(seconds_.begin(), seconds_.end()) <
      patience * (seconds_.size() < ample_pictures ? 2 : 1))
    return false;
  std::ranges::sort(seconds_);
  const double usual = seconds_[seconds_.size() / 2];
  seconds_.clear();
  if (usual > longest_picture) rate_ /= usual > 4 * longest_picture ? 2 : 1.5;
  return usual > longest_picture;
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
    if (coarseness >= shown) break;
    if (wait < no_wait / coarseness) continue;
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
