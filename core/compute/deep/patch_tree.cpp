#include "core/compute/deep/patch_tree.hpp"

#include <atomic>

#include <glm/common.hpp>

#include "core/base/parallel.hpp"
#include "core/compute/records/records.hpp"

namespace swingmap {
namespace {

/// The side of the largest patches, in units of a half to one cell.
constexpr double root_side = 512;
/// What one patch may add to a cell's error, as a share of the mean gap between neighbours.
constexpr double patch_error = 0.0005;
/// With fewer cells, a patch costs more than it saves. Its own pendulums are always doubles.
double fewest_patch_cells(const Kernel& kernel) { return kernel.single ? 150 : 60; }
/// Each takes a few kB.
constexpr std::size_t most_patch_runs = 4096;

/// Cells that lie side by side, and follow each other in the list.
struct Stretch {
  std::size_t first;
  Cell cell;
  int length;
};

using Stretches = std::map<std::pair<double, double>, std::vector<Stretch>>;

}  // namespace

/// One call of carry().
class PatchTree::Descent {
 public:
  Descent(PatchTree& tree, const Plan& plan, const Chart* chart, std::int64_t goal,
          const Landing& land)
      : tree_(tree),
        plan_(plan),
        chart_(chart),
        sheet_(chart != nullptr ? chart->sheet_before(goal) : nullptr),
        first_step_(sheet_ != nullptr ? sheet_->step : 0),
        goal_(goal),
        land_(land),
        cell_(plan.view.cell / (plan.is_deep() ? plan.tile().reach : glm::dvec2(1))),
        unit_(std::ldexp(1.0, std::ilogb(cell_.x)), std::ldexp(1.0, std::ilogb(cell_.y))) {}

  std::atomic<double> steps = 0;

  void run(const std::vector<Stretch>& cells) {
    if (plan_.is_deep() && sheet_ == nullptr) return;
    // A chart holds only on its tile.
    const glm::dvec2 side = glm::min(root_side * unit_, plan_.is_deep() ? 1 : never);
    split(cells, side / 2.0, nullptr);
  }

 private:
  /// A patch that has gone as far as it can.
  struct Parent {
    PatchBox box;
    std::int64_t step;
    Patch patch;
  };

  /// Shares out cells among the boxes of the lattice that have this reach, and follows each.
  void split(const std::vector<Stretch>& cells, glm::dvec2 reach, const Parent* parent) {
    const std::vector<double>& across = plan_.domain->places[0];
    Stretches found;
    for (Stretch rest : cells) {
      while (rest.length > 0) {
        const glm::dvec2 corner = glm::floor(plan_.place_of(rest.cell) / (2.0 * reach));
        const glm::dvec2 middle = (2.0 * corner + 1.0) * reach;
        const auto first = across.begin() + rest.cell.column;
        const auto length = static_cast<int>(
            std::lower_bound(first + 1, first + rest.length, middle.x + reach.x) - first);
        found[{middle.x, middle.y}].push_back({rest.first, rest.cell, length});
        rest = {
            rest.first + length, {rest.cell.column + length, rest.cell.row}, rest.length - length};
      }
    }
    std::vector<const Stretches::value_type*> boxes;
    for (const auto& entry : found) boxes.push_back(&entry);
    for_each_index(boxes.size(), 1, [&](std::size_t i) {
      const auto& [middle, own] = *boxes[i];
      follow({{middle.first, middle.second}, reach}, own, parent);
    });
  }

  /// `parent` is null while no patch has taken a step.
  [[nodiscard]] PatchRun begin(const PatchBox& box, const Parent* parent) const {
    const glm::dvec2 units = box.reach / unit_;
    const auto record_at = [&](glm::dvec2 place, double* record) {
      place = box.at(place);
      if (parent != nullptr) {
        place = (place - parent->box.middle) / parent->box.reach;
        parent->patch.values_along({&place.x, 1}, place.y, record);
        return wrap_record(plan_.kernel, record);
      }
      if (sheet_ != nullptr) return chart_->record_at(plan_, place, *sheet_, record);
      const Values values = plan_.view.at_own(place);
      lay_out_record(plan_, record, [&](std::size_t i, double nudges) {
        const double start = values[i] + nudges * plan_.scene.nudge.value();
        return plan_.kernel.model->variables[i].is_angle() ? in_one_turn(start) : start;
      });
    };
    return {plan_, box, patch_error / std::max(units.x, units.y),
            parent != nullptr ? parent->step : first_step_, record_at};
  }

  /// Only whole legs are kept, so that what is kept makes no difference to any later result.
  [[nodiscard]] PatchRun run_to_goal(const PatchBox& box, const Parent* parent) {
    const std::int64_t whole = std::max(goal_ - goal_ % steps_a_leg, first_step_);
    const Key key(first_step_, unit_.x, unit_.y, box.middle.x, box.middle.y);
    std::optional<PatchRun> run = tree_.recall(key);
    // One that has ended has tried the leg after its last.
    const bool is_past = run && run->step() + (run->has_ended() ? 1 : 0) > whole;
    const bool is_new = !run || (!run->has_ended() && run->step() < whole);
    if (!run || is_past) run = begin(box, parent);
    steps += run->advance(plan_, whole);
    if (is_new && (parent == nullptr || parent->step < whole)) tree_.keep(key, *run);
    steps += run->advance(plan_, goal_);
    return std::move(*run);
  }

  void follow(const PatchBox& box, const std::vector<Stretch>& cells, const Parent* parent) {
    const PatchRun run = run_to_goal(box, parent);
    const Parent own{box, run.step(), run.patch(plan_.kernel)};
    if (run.step() > (parent != nullptr ? parent->step : first_step_)) parent = &own;
    const glm::dvec2 quarter = box.reach / cell_;
    // Within the last leg, the cells might as well take the rest themselves.
    if (run.step() + steps_a_leg < goal_ &&
        quarter.x * quarter.y >= fewest_patch_cells(plan_.kernel))
      return split(cells, box.reach / 2.0, parent);
    if (parent != nullptr) hand_over(cells, *parent);
  }

  void hand_over(const std::vector<Stretch>& cells, const Parent& from) const {
    const std::size_t size = plan_.kernel.stepped_size();
    const glm::dvec2 share = cell_ / from.box.reach;
    double gap = 0;
    for (std::size_t i = 0; i < plan_.kernel.model->state_size; ++i)
      gap = std::max(gap, from.patch.reach(i) / 4 / plan_.kernel.units.of(i));
    gap *= std::min(share.x, share.y);
    in_parallel(cells.size(), 32, [&](std::size_t begin, std::size_t end) {
      std::vector<double> across;
      std::vector<double> numbers;
      for (const auto& [first, cell, length] : std::span(cells).subspan(begin, end - begin)) {
        across.resize(length);
        numbers.resize(length * size);
        for (int i = 0; i < length; ++i)
          across[i] =
              (plan_.domain->places[0][cell.column + i] - from.box.middle.x) / from.box.reach.x;
        from.patch.values_along(across,
                                (plan_.place_of(cell).y - from.box.middle.y) / from.box.reach.y,
                                numbers.data());
        for (int i = 0; i < length; ++i) wrap_record(plan_.kernel, &numbers[i * size]);
        land_({first, from.step, gap, numbers});
      }
    });
  }

  PatchTree& tree_;
  const Plan& plan_;
  const Chart* chart_;
  const Chart::Sheet* sheet_;
  std::int64_t first_step_;
  std::int64_t goal_;
  const Landing& land_;
  glm::dvec2 cell_;
  glm::dvec2 unit_;  ///< The power of two that is no more than a cell.
};

std::shared_ptr<PatchTree> PatchTree::of(const Plan& plan) {
  static std::mutex mutex;
  static std::vector<std::weak_ptr<PatchTree>> in_use;
  const std::scoped_lock lock(mutex);
  std::erase_if(in_use, [](const auto& tree) { return tree.expired(); });
  for (const std::weak_ptr<PatchTree>& known : in_use) {
    if (std::shared_ptr tree = known.lock(); tree && tree->motion_.same_motion(plan)) return tree;
  }
  auto tree = std::make_shared<PatchTree>(plan);
  in_use.push_back(tree);
  return tree;
}

std::optional<PatchRun> PatchTree::recall(const Key& key) {
  const std::scoped_lock lock(mutex_);
  if (auto older = runs_[1].extract(key)) runs_[0].insert(std::move(older));
  const auto found = runs_[0].find(key);
  return found != runs_[0].end() ? std::optional(found->second) : std::nullopt;
}

void PatchTree::keep(const Key& key, const PatchRun& run) {
  const std::scoped_lock lock(mutex_);
  if (runs_[0].size() >= most_patch_runs) runs_[1] = std::exchange(runs_[0], {});
  runs_[0].insert_or_assign(key, run);
}

double PatchTree::carry(const Plan& plan, const Chart* chart, std::span<const Cell> cells,
                        std::int64_t goal, const Landing& land) {
  std::vector<Stretch> stretches;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i > 0 && cells[i] == Cell{cells[i - 1].column + 1, cells[i - 1].row}) {
      ++stretches.back().length;
    } else {
      stretches.push_back({i, cells[i], 1});
    }
  }
  Descent descent(*this, plan, chart, goal, land);
  descent.run(stretches);
  return descent.steps;
}

}  // namespace swingmap
