#include "core/compute/orbits/rest_scan.hpp"

#include <glm/glm.hpp>
#include <set>
#include <tuple>

#include "core/base/angles.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/orbits/shooter.hpp"
#include "core/compute/runs/runner.hpp"

namespace swingmap {
namespace {

constexpr int scan_side = 46;  // With its border, 48² cells: small enough to stay in cache.
constexpr int steps_a_sample = 4;
/// Neighbours that end further apart than this many cells are on an unstable orbit, or none.
constexpr double most_stretch = 40;
/// How wrong a miss may be, as a share of the top speed.
constexpr double scan_error = 5e-4;
/// One candidate in a square of this many cells is enough to find a family.
constexpr int thinning = 3;

/// A moment at which a pendulum was nearly at rest.
struct Pause {
  double time;
  double miss;  ///< Signed distance of its speeds' path from (0, 0), in rad/s.
  glm::dvec2 angles;
};

class TileScan {
 public:
  TileScan(const Plan& plan, Cell corner)
      : plan_(plan),
        top_speed_(bounds_from_rest(*plan.kernel.model, plan.constants).frequency),
        area_(Area{{-1, -1}, {scan_side + 2, scan_side + 2}}.moved(corner).overlap(
            {{}, plan.size()})),
        pauses_(area_.count()) {}

  std::vector<OrbitGuess> run(double duration) {
    find_pauses(duration);
    for (const Cell cell : cells_of(area_.size)) {
      for (const Pause& pause : pauses_[area_.size.index_of(cell)]) judge(cell, pause);
    }
    return std::move(candidates_);
  }

 private:
  [[nodiscard]] glm::dvec2 start_of(Cell cell) const {
    return {plan_.domain->xs[area_.corner.column + cell.column],
            plan_.domain->ys[area_.corner.row + cell.row]};
  }

  void find_pauses(double duration) {
    std::vector<Cell> cells(area_.count());
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = area_.cell(i);
    CpuEngine engine;
    StepMeter meter;
    Runner runner(plan_, engine, meter);
    Batch batch = runner.start(cells);
    const double interval = steps_a_sample * plan_.dt.value();
    const double near = top_speed_ / 8;
    std::vector<glm::dvec2> earlier(cells.size(), glm::dvec2(0));
    std::vector<glm::dvec2> middle = earlier;
    for (std::int64_t sample = 1; static_cast<double>(sample - 3) * interval < duration; ++sample) {
      runner.advance(batch, sample * steps_a_sample);
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const double* const state = &batch.records[4 * i];
        const glm::dvec2 later(state[1], state[3]);
        const double least = glm::dot(middle[i], middle[i]);
        if (least < near * near && least < glm::dot(earlier[i], earlier[i]) &&
            least <= glm::dot(later, later)) {
          // Near rest the speeds move along a straight line, so a chord is accurate.
          const glm::dvec2 chord = later - earlier[i];
          const double length = glm::length(chord);
          const double ago = interval * (1 + 2 * glm::dot(middle[i], chord) / (length * length));
          pauses_[i].push_back({static_cast<double>(sample) * interval - ago,
                                (middle[i].x * chord.y - middle[i].y * chord.x) / length,
                                glm::dvec2(state[0], state[2]) - later * ago / 2.0});
        }
        earlier[i] = middle[i];
        middle[i] = later;
      }
    }
  }

  /// The same pause in a neighbouring cell, if the two pendulums are still close.
  [[nodiscard]] const Pause* match(Cell cell, const Pause& pause, Cell neighbour) const {
    if (!area_.size.holds(neighbour)) return nullptr;
    const double apart = glm::distance(start_of(cell), start_of(neighbour));
    // Sampling and rounding blur the comparison however close the cells are.
    const double allowed = std::min(0.7, most_stretch * apart + rough_slack);
    for (const Pause& other : pauses_[area_.size.index_of(neighbour)]) {
      const glm::dvec2 gap = other.angles - pause.angles;
      if (std::abs(other.time - pause.time) * top_speed_ < 3 &&
          std::hypot(wrapped(gap.x), wrapped(gap.y)) < allowed) {
        return &other;
      }
    }
    return nullptr;
  }

  void judge(Cell cell, const Pause& pause) {
    for (const Cell step : {Cell{1, 0}, Cell{0, 1}}) {
      const Cell ahead{cell.column + step.column, cell.row + step.row};
      const Pause* const next = match(cell, pause, ahead);
      if (next == nullptr) continue;
      if ((pause.miss < 0) != (next->miss < 0)) {
        const double share = pause.miss / (pause.miss - next->miss);
        offer(cell, glm::mix(start_of(cell), start_of(ahead), share),
              glm::mix(pause.time, next->time, share));
      } else if (const Pause* last =
                     match(cell, pause, {cell.column - step.column, cell.row - step.row})) {
        judge_dip(cell, start_of(ahead) - start_of(cell), {*last, pause, *next});
      }
    }
    // In a narrow view the scan's own small error can push every sign change out of sight.
    const bool on_lattice = cell.column % 16 == 8 && cell.row % 16 == 8;
    const bool narrow = std::abs(plan_.domain->xs.back() - plan_.domain->xs.front()) < 0.05;
    if (narrow && on_lattice && std::abs(pause.miss) < 2 * scan_error * top_speed_) {
      offer(cell, start_of(cell), pause.time);
    }
  }

  /// Two roots can hide between cells. The parabola through three misses shows where.
  void judge_dip(Cell cell, glm::dvec2 step, const std::array<Pause, 3>& three) {
    const double sign = three[1].miss < 0 ? -1 : 1;
    const double before = sign * three[0].miss;
    const double here = sign * three[1].miss;
    const double after = sign * three[2].miss;
    if (!(here < before && here <= after)) return;
    const double bend = before + after - 2 * here;
    const double lowest_at = (before - after) / (2 * bend);
    const double lowest = here - bend * lowest_at * lowest_at / 2;
    if (lowest > bend / 4 + scan_error * top_speed_ || !take(cell, three[1].time, true)) return;
    const double apart = std::max(
        {0.25, rough_slack / 2 / glm::length(step), std::sqrt(std::max(0.0, -2 * lowest / bend))});
    for (const double place : {lowest_at - apart, lowest_at + apart}) {
      candidates_.push_back({start_of(cell) + place * step, three[1].time});
    }
  }

  /// False if there is such a candidate close by already.
  bool take(Cell cell, double time, bool dip) {
    return taken_
        .emplace(cell.column / thinning, cell.row / thinning, std::lround(time * top_speed_), dip)
        .second;
  }

  void offer(Cell cell, glm::dvec2 start, double time) {
    if (take(cell, time, false)) candidates_.push_back({start, time});
  }

  const Plan& plan_;
  double top_speed_;
  Area area_;  ///< With its border. Other cells count from its corner.
  std::vector<std::vector<Pause>> pauses_;
  std::set<std::tuple<int, int, long, bool>> taken_;
  std::vector<OrbitGuess> candidates_;
};

}  // namespace

std::vector<OrbitGuess> scan_for_rests(const Plan& plan, double longest_half_period,
                                       const Progress& progress) {
  std::vector<Cell> corners;
  for (int row = 0; row < plan.size().rows; row += scan_side) {
    for (int column = 0; column < plan.size().columns; column += scan_side) {
      if (plan.is_computed({0, row})) corners.push_back({column, row});
    }
  }
  std::vector<OrbitGuess> candidates;
  const auto at_once = 4 * static_cast<std::size_t>(thread_count());
  for (std::size_t first = 0; first < corners.size(); first += at_once) {
    std::vector<std::vector<OrbitGuess>> found(std::min(at_once, corners.size() - first));
    for_each_index(found.size(), 1, [&](std::size_t i) {
      found[i] = TileScan(plan, corners[first + i]).run(longest_half_period);
    });
    for (const auto& some : found) candidates.insert(candidates.end(), some.begin(), some.end());
    progress(static_cast<double>(first + found.size()) / static_cast<double>(corners.size()));
  }
  return candidates;
}

}  // namespace swingmap
