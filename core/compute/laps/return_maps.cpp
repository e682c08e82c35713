#include "core/compute/laps/return_maps.hpp"

#include <glm/common.hpp>

#include "core/base/parallel.hpp"
#include "core/base/progress.hpp"

namespace swingmap {
namespace {

/// A leap that is so small a share of a pendulum's life is not looked into for its end.
constexpr double negligible_leap = 2e-3;

/// Its shared inputs are a fit's numbers, and its lane inputs a point and its nudge.
const Routine& leap_routine() {
  static const Routine routine = [] {
    const Leap<Expr> leap = leap_graph(inputs(Op::shared, 0, lap_fit_size()),
                                       inputs(Op::lane, 0, 3), inputs(Op::lane, 3, 3));
    const CpuTarget& cpu = cpu_targets().front();
    return Routine(
        {{leap.point[0], leap.point[1], leap.nudge[0], leap.nudge[1], leap.duration, leap.sum}},
        {Real::float64, cpu.fuses}, cpu, 1);
  }();
  const MayCompileHere interpreting_would_be_slower;
  routine.compile();
  return routine;
}

}  // namespace

/// In each round the pendulums are sorted by box, so that a vector's lanes share their polynomials.
class ReturnMaps::Run {
 public:
  Run(const ReturnMaps& maps, const LapGoal& goal)
      : maps_(maps), goal_(goal), boxed_(maps.fits.size()) {
    for (std::size_t i = 0; i < offsets_.size(); ++i)
      offsets_[i] = static_cast<std::int64_t>(i * most_lanes);
  }

  LapWork finish(std::span<LapRecord> records) {
    for (LapRecord& record : records) sort_in(record);
    for (std::size_t round = 1; !busy_.empty() || !unboxed_.empty(); ++round) {
      stop_if_asked();
      moved_.clear();
      for (const int fit : busy_) {
        std::vector<LapRecord*>& own = boxed_[fit];
        for (std::size_t first = 0; first < own.size(); first += most_lanes)
          leap(maps_.fits[fit],
               std::span(own).subspan(first, std::min(most_lanes, own.size() - first)));
        moved_.insert(moved_.end(), own.begin(), own.end());
        own.clear();
      }
      // A flight is slow unless it fills the lanes.
      if (busy_.empty() || unboxed_.size() >= 128 || round == goal_.most_rounds) {
        work_.steps +=
            fly(maps_.gate, unboxed_, goal_.latest < never ? goal_.latest : goal_.time, maps_.care);
        moved_.insert(moved_.end(), unboxed_.begin(), unboxed_.end());
        unboxed_.clear();
      }
      busy_.clear();
      if (round == goal_.most_rounds) break;
      for (LapRecord* const record : moved_) sort_in(*record);
    }
    return work_;
  }

 private:
  static constexpr std::size_t most_lanes = 128;

  void sort_in(LapRecord& record) {
    if (!record.is_due(goal_.time)) return;
    const int fit =
        record.status == LapRecord::Status::on_gate ? maps_.fit_for(record, goal_.levels) : none;
    if (fit == none) {
      if (goal_.may_step) unboxed_.push_back(&record);
      return;
    }
    if (boxed_[fit].empty()) busy_.push_back(fit);
    boxed_[fit].push_back(&record);
  }

  void leap(const Fitted& fitted, std::span<LapRecord* const> records) {
    const std::size_t block = routine_.block();
    for (std::size_t i = 0; i < (records.size() + block - 1) / block * block; ++i) {
      const Phase& phase = records[i < records.size() ? i : 0]->phase;
      for (int axis = 0; axis < 3; ++axis) {
        lanes_[axis * most_lanes + i] = phase.point[axis];
        lanes_[(3 + axis) * most_lanes + i] = phase.nudge[axis];
      }
    }
    routine_.run({fitted.fit->numbers.data(), lanes_.data(), offsets_.data(), lanes_.data(),
                  offsets_.data(), std::ssize(records)});
    work_.leaps += static_cast<double>(records.size());
    for (std::size_t i = 0; i < records.size(); ++i) {
      const auto at = [&](std::size_t number) { return lanes_[number * most_lanes + i]; };
      land(*records[i], {{at(0), at(1)}, {at(2), at(3)}, at(4), at(5)}, fitted.level);
    }
  }

  void land(LapRecord& record, const Leap<double>& leap, std::uint8_t level) const {
    const Gate& own = maps_.gate;
    const double room = survival_limit(*own.model, own.kernel.units, record.time) - record.sum;
    if (leap.sum > room && leap.duration < negligible_leap * record.time) {
      record.time += leap.duration * std::max(room, 0.0) / leap.sum;
      record.status = LapRecord::Status::chaotic;
    } else if (leap.sum > room || record.time + leap.duration > goal_.latest) {
      // It may end on the way, which shorter leaps will show.
      record.ceiling = level;
    } else {
      const glm::dvec3 point = own.shortest({record.phase.point.x, leap.point[0], leap.point[1]});
      record.phase = {{point, 0}, {record.phase.nudge.x, leap.nudge[0], leap.nudge[1], 0}};
      record.sum += leap.sum;
      record.time += leap.duration;
      record.ceiling = LapRecord::any_level;
    }
  }

  const ReturnMaps& maps_;
  LapGoal goal_;
  const Routine& routine_ = leap_routine();
  LapWork work_;
  std::vector<std::vector<LapRecord*>> boxed_;  ///< For each fit.
  std::vector<int> busy_;                       ///< The fits that have any.
  std::vector<LapRecord*> unboxed_;
  std::vector<LapRecord*> moved_;
  std::array<std::int64_t, Leap<double>::size> offsets_{};
  alignas(64) std::array<double, Leap<double>::size * most_lanes> lanes_{};
};

LapWork ReturnMaps::advance(std::span<LapRecord> records, const LapGoal& goal,
                            std::size_t part) const {
  std::vector<LapWork> works((records.size() + part - 1) / part);
  for_each_index(works.size(), 1, [&](std::size_t i) {
    works[i] = Run(*this, goal)
                   .finish(records.subspan(i * part, std::min(part, records.size() - i * part)));
  });
  LapWork work;
  for (const LapWork& own : works) work += own;
  return work;
}

int ReturnMaps::leaf_below(int node, const glm::dvec3& point) const {
  while (nodes[node].children != none) {
    const Node& parent = nodes[node];
    node = parent.children;
    for (int axis = 0; axis < 3; ++axis)
      node += parent.strides[axis] * static_cast<int>(point[axis] > parent.middle[axis]);
  }
  return node;
}

int ReturnMaps::leaf_at(std::size_t level, const glm::dvec3& point) const {
  const auto& [window, root] = levels[level];
  return glm::all(glm::lessThan(glm::abs(point - window.middle), window.half))
             ? leaf_below(root, point)
             : none;
}

int ReturnMaps::fit_for(const LapRecord& record, std::size_t most_levels) const {
  const glm::dvec3 point = record.phase.point;
  for (std::size_t level =
           std::min({levels.size(), most_levels, static_cast<std::size_t>(record.ceiling)});
       level-- > 0;) {
    int leaf = none;
    if (shortcuts_.empty()) {
      leaf = leaf_at(level, point);
    } else {
      const Shortcuts& grid = shortcuts_[level];
      const glm::dvec3 at = (point - grid.corner) * grid.scale;
      if (!(std::min({at.x, at.y, at.z}) >= 0 && at.x < grid.cells.x && at.y < grid.cells.y &&
            at.z < grid.cells.z))
        continue;
      const glm::ivec3 cell(at);
      const glm::ivec3 cells(grid.cells);
      leaf = leaf_below(grid.nodes[(cell.x * cells.y + cell.y) * cells.z + cell.z], point);
    }
    if (leaf != none && suits(nodes[leaf].fit, record)) return nodes[leaf].fit;
  }
  return none;
}

void ReturnMaps::index() {
  constexpr double most_cells = 48;
  shortcuts_.assign(levels.size(), {});
  for (std::size_t level = 0; level < levels.size(); ++level) {
    glm::dvec3 low(never);
    glm::dvec3 high(-never);
    glm::dvec3 side(never);
    for (const auto& [fit, its_level, least_square] : fits) {
      if (its_level != static_cast<int>(level)) continue;
      low = glm::min(low, fit->box.middle - fit->box.half);
      high = glm::max(high, fit->box.middle + fit->box.half);
      side = glm::min(side, 2.0 * fit->box.half);
    }
    if (side.x == never) continue;
    // Cells are then boxes that the tree could have.
    for (int axis = 0; axis < 3; ++axis) {
      while (high[axis] - low[axis] > most_cells * side[axis]) side[axis] *= 2;
    }
    const auto& [window, root] = levels[level];
    const glm::dvec3 edge = window.middle - window.half;
    Shortcuts& grid = shortcuts_[level];
    grid.corner = edge + glm::floor((low - edge) / side + 1e-3) * side;
    grid.scale = 1.0 / side;
    grid.cells = glm::ceil((high - grid.corner) / side - 1e-3);
    const glm::ivec3 cells(grid.cells);
    for (int i = 0; i < cells.x * cells.y * cells.z; ++i) {
      const glm::dvec3 middle =
          grid.corner +
          side * (glm::dvec3(i / cells.z / cells.y, i / cells.z % cells.y, i % cells.z) + 0.5);
      int node = root;
      for (bool is_parted = false; !is_parted && nodes[node].children != none;) {
        const Node& parent = nodes[node];
        int child = parent.children;
        for (int axis = 0; axis < 3; ++axis) {
          const double past = middle[axis] - parent.middle[axis];
          is_parted = is_parted || (parent.strides[axis] > 0 && std::abs(past) < 0.49 * side[axis]);
          child += past > 0 ? parent.strides[axis] : 0;
        }
        if (!is_parted) node = child;
      }
      grid.nodes.push_back(node);
    }
  }
}

}  // namespace swingmap
