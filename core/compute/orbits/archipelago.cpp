#include "core/compute/orbits/archipelago.hpp"

#include <glm/glm.hpp>
#include <map>
#include <set>
#include "core/base/angles.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/compute_map.hpp"

namespace swingmap {
namespace {

/// In natural times. By then a nudge has grown some hundred times on an island, and over a million
/// in the chaos.
constexpr double calm_time = 60;
constexpr double most_calm_growth = 8;
constexpr std::size_t most_spine_points = 25;

/// The view's cells of regular motion, numbered by connected patch from 1.
class Patches {
 public:
  Patches(const Scene& scene, const Progress& progress) : plan_(lyapunov_plan(scene)) {
    CpuEngine engine;
    const Field exponents = compute_field(plan_, engine, progress);
    const Shooter shooter(plan_);
    // A peninsula is cut off the calm middle where it starts to count as far out.
    std::vector<int> kinds;
    for (const Cell cell : cells_of(plan_.size())) {
      const bool is_calm = *exponents.at(cell) * plan_.scene.time.value() < most_calm_growth;
      const glm::dvec2 start(plan_.domain->xs[cell.column], plan_.domain->ys[cell.row]);
      kinds.push_back(is_calm ? (shooter.is_far_out(start) ? 2 : 1) : 0);
    }
    labels_.resize(kinds.size());
    for (const Cell cell : cells_of(plan_.size())) {
      const std::size_t i = plan_.size().index_of(cell);
      if (kinds[i] != 0 && labels_[i] == 0) flood(cell, kinds);
    }
  }

  /// 0 in the chaos, or out of view.
  [[nodiscard]] std::size_t at(glm::dvec2 start) const {
    const glm::dvec2 offset = start - middle_;
    const glm::ivec2 place(glm::floor(glm::dvec2(wrapped(offset.x), -wrapped(offset.y)) / cell_ +
                                      glm::dvec2(plan_.size().columns, plan_.size().rows) / 2.0));
    const Cell cell{place.x, place.y};
    return plan_.size().holds(cell) ? labels_[plan_.size().index_of(cell)] : 0;
  }

  /// The one that holds most of the family.
  [[nodiscard]] std::size_t under(const Island& island) const {
    std::map<std::size_t, int> counts;
    for (const Orbit& orbit : island.orbits) ++counts[at(orbit.start)];
    counts[0] = 0;
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
        ->first;
  }

  /// In square radians.
  [[nodiscard]] double area_of(std::size_t patch) const {
    return counts_[patch] * cell_.x * cell_.y;
  }

 private:
  static Plan lyapunov_plan(const Scene& scene) {
    Scene calm = scan_plan(scene).scene;
    calm.map = &maps::lyapunov;
    calm.time = Number(calm_time * natural_tick(calm));
    return Plan(calm);
  }

  void flood(Cell first, const std::vector<int>& kinds) {
    const Size size = plan_.size();
    const int kind = kinds[size.index_of(first)];
    counts_.push_back(0);
    for (std::vector<Cell> open{first}; !open.empty();) {
      const Cell cell = open.back();
      open.pop_back();
      if (!size.holds(cell) || kinds[size.index_of(cell)] != kind ||
          labels_[size.index_of(cell)] != 0)
        continue;
      labels_[size.index_of(cell)] = counts_.size() - 1;
      ++counts_.back();
      for (const Cell side : Side::offsets)
        open.push_back({cell.column + side.column, cell.row + side.row});
    }
  }

  Plan plan_;
  glm::dvec2 middle_ = plan_.view.point();
  glm::dvec2 cell_ = plan_.view.cell;
  std::vector<std::size_t> labels_;
  std::vector<double> counts_{0};
};

struct Family {
  const Island* island;
  std::size_t patch;
  double area;  ///< Its patch's, or for one too thin to show, a guess.

  /// Of the families on one patch, the long one of short period is the island's spine, and the rest
  /// wind about it. The side on the right stands for both.
  [[nodiscard]] auto rank() const {
    const Orbit& middle = island->middle();
    return std::tuple(island->far_out, area, island->length / middle.period(), middle.start.x);
  }
};

IslandGroup group_about(const Family& family, bool is_symmetric) {
  const std::vector<Orbit>& orbits = family.island->orbits;
  const Orbit& middle = family.island->middle();
  IslandGroup group{
      .period = middle.period(),
      .width =
          std::clamp(std::max(1.6 * family.island->length, 3 * std::sqrt(family.area)), 1e-3, 5.0),
      .far_out = family.island->far_out};
  const std::size_t count = std::min(orbits.size(), most_spine_points);
  for (std::size_t i = 0; i < count; ++i)
    group.spine.push_back(orbits[(2 * i + 1) * orbits.size() / (2 * count)].start);
  group.spine[count / 2] = middle.start;
  const glm::dvec2 far_end(wrapped(middle.far_end.x), wrapped(middle.far_end.y));
  group.images = {far_end};
  if (is_symmetric) group.images.insert(group.images.end(), {-middle.start, -far_end});
  return group;
}

}  // namespace

Study path_of(const Scene& scene, glm::dvec2 start, double period) {
  Study study{scene.model, centre_of(centred_on(scene, start_of(*scene.model, start))).values};
  study.track = accurate_track(*study.model, study.values, period / 2,
                               smooth_interval(*study.model, study.values));
  return study;
}

Figure::Figure(const Study& path) : gaps_(std::size_t{side} * side) {
  const double reach = path.model->has.arms ? path.model->reach(path.values) : 2;
  std::set<std::pair<int, int>> squares;
  for (const State& state : path.track.states) {
    // Any two angles can stand for two equal arms.
    const glm::dvec2 tip = path.model->has.arms
                               ? path.tip(state)
                               : glm::dvec2(std::sin(state[0]) + std::sin(state[2]),
                                            -std::cos(state[0]) - std::cos(state[2]));
    const glm::ivec2 dot = glm::clamp(glm::ivec2((tip / reach + 1.0) * (side / 2.0)), 0, side - 1);
    if (squares.emplace(dot.x, dot.y).second) dots_.push_back(dot);
  }
  for (int i = 0; i < side * side; ++i) {
    int least = 2 * side * side;
    for (const glm::ivec2 dot : dots_) {
      const glm::ivec2 gap = dot - glm::ivec2(i % side, i / side);
      least = std::min(least, gap.x * gap.x + gap.y * gap.y);
    }
    gaps_[i] = std::sqrt(static_cast<float>(least)) * 2 / side;
  }
}

double Figure::mean_gap_of(const Figure& other, bool mirrored) const {
  double sum = 0;
  for (const glm::ivec2 dot : other.dots_)
    sum += gaps_[dot.y * side + (mirrored ? side - 1 - dot.x : dot.x)];
  return sum / static_cast<double>(other.dots_.size());
}

double Figure::distance_to(const Figure& other) const {
  const auto both_ways = [&](bool mirrored) {
    return std::max(mean_gap_of(other, mirrored), other.mean_gap_of(*this, mirrored));
  };
  return std::min(both_ways(false), both_ways(true));
}

std::vector<IslandGroup> group_islands(const Scene& scene, std::span<const Island> islands,
                                       const Progress& progress) {
  if (islands.empty()) return {};
  const Patches patches(upright(scene), stage_of(progress, 0, 0.8));
  std::vector<Family> families;
  for (const Island& island : islands) {
    const std::size_t patch = patches.under(island);
    families.push_back(
        {&island, patch,
         patch != 0 ? patches.area_of(patch) : island.length * island.length / 1000});
  }
  std::ranges::stable_sort(families, std::greater(), &Family::rank);

  std::vector<IslandGroup> groups;
  std::vector<Figure> figures;
  std::map<std::size_t, std::size_t> owners;  // Of patches.
  for (double done = 0; const Family& family : families) {
    progress(0.8 + 0.2 * done++ / static_cast<double>(families.size()));
    if (family.patch != 0 && owners.contains(family.patch)) {
      ++groups[owners[family.patch]].families;
      continue;
    }
    IslandGroup group = group_about(family, scene.model->symmetric);
    Figure figure(path_of(scene, group.start(), group.period));
    // The map may miss an image, or part of an island, which its orbit still gives away.
    std::size_t same = 0;
    while (same < groups.size() && !(std::abs(groups[same].period / group.period - 1) < 0.03 &&
                                     figure.distance_to(figures[same]) < 0.4 * Figure::alike))
      ++same;
    owners.try_emplace(family.patch, same);
    for (const glm::dvec2 image : group.images) owners.try_emplace(patches.at(image), same);
    if (same < groups.size()) {
      ++groups[same].families;
    } else {
      groups.push_back(std::move(group));
      figures.push_back(std::move(figure));
    }
  }

  std::vector<IslandGroup> ordered;
  std::vector<IslandGroup> rest;
  std::vector<const Figure*> seen;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const bool is_new =
        seen.size() < unlike_islands && std::ranges::none_of(seen, [&](const Figure* other) {
          return figures[i].distance_to(*other) < Figure::alike;
        });
    if (is_new) seen.push_back(&figures[i]);
    (is_new ? ordered : rest).push_back(std::move(groups[i]));
  }
  std::ranges::move(rest, std::back_inserter(ordered));
  return ordered;
}

}  // namespace swingmap
