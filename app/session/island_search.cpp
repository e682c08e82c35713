#include "app/session/island_search.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>

#include "core/output/draw/ticks.hpp"

namespace swingmap {
namespace {

/// Cells in a search: it finds more with more, but no finer than this is worth the wait.
constexpr double scanned_cells = 400'000;
constexpr double snap_reach = 0.25;

std::pair<const Model*, Values> physics_of(const Scene& scene) {
  return {scene.model, centre_of(scene).at({0, 0})};
}

Scene search_scene(const LiveMap& map) {
  Scene scene = map.navigator.framed(map.plan().size());
  // The plane repeats every turn, so a wider view holds nothing more.
  const Number turn = Number::parse("2pi");
  const glm::dvec2 span = glm::min(region_of(scene).span, turn.value());
  if (span.x == turn.value()) scene.width = turn;
  if (span.y == turn.value()) scene.height = turn;
  const glm::ivec2 size(
      glm::clamp(span * std::sqrt(scanned_cells / (span.x * span.y)), 16.0, 4096.0));
  scene.size = {size.x, size.y};
  return scene;
}

FoundIsland with_path(const Scene& scene, Island island) {
  Study study;
  study.model = scene.model;
  study.values = centre_of(centred_on(scene, start_of(island.middle()))).values;
  study.track = accurate_track(*study.model, study.values, island.middle().half_period,
                               2 * smooth_interval(*study.model, study.values));
  return {std::move(island), std::move(study)};
}

}  // namespace

bool IslandSearch::begin(const Scene& scene) {
  const std::string obstacle = island_obstacle(scene);
  notices_.error(obstacle);
  if (obstacle.empty()) lane_.cancel();
  return obstacle.empty();
}

void IslandSearch::search(const LiveMap& map) {
  if (!begin(map.scene())) return;
  lane_.submit([this, scene = search_scene(map), longest = longest_period](
                   EnginePool& /*engines*/, const Progress& progress) {
    auto found = std::make_shared<std::vector<FoundIsland>>();
    for (Island& island : find_islands(scene, longest, progress)) {
      found->push_back(with_path(scene, std::move(island)));
      progress(1);
    }
    return [this, found, longest] {
      found_ = std::move(*found);
      chosen.reset();
      if (!found_.empty())
        return notices_.say(
            fmt::format("The Islands tab lists what was found: {} in all.", found_.size()));
      notices_.say(fmt::format(
          "No stable orbit with a period up to {:g} s passes through this view.", longest));
    };
  });
}

void IslandSearch::snap(const LiveMap& map, Launch& launch) {
  const Scene scene = centred_on(map.scene(), launch.values());
  if (!begin(scene)) return;
  lane_.submit([this, scene, &launch, values = launch.values(), longest = longest_period](
                   EnginePool& /*engines*/, const Progress& progress) -> JobLane::Delivery {
    const Values start = centre_of(scene).values;
    const std::optional<Orbit> orbit =
        nearest_orbit(scene, {start[0], start[2]}, snap_reach, longest, progress);
    if (!orbit) {
      return [this] {
        notices_.say(
            fmt::format("No stable orbit starts within {} rad of this pendulum. Try Find islands.",
                        snap_reach));
      };
    }
    return [this, &launch, values, orbit] {
      Assignments snapped = start_of(*orbit);
      snapped.insert(values.begin(), values.end());
      launch.start(snapped);
      notices_.say(fmt::format("Snapped to a stable orbit: period {:.5f} s, stability index {}.",
                               orbit->period(), short_number(orbit->index, 3)));
    };
  });
}

void IslandSearch::visit(std::size_t index, LiveMap& map, Launch& launch) {
  const Island& island = found_.at(index).island;
  chosen = index;
  const double width = round_spacing(std::clamp(4 * island.length, 0.02, 5.0));
  const double aspect = map.navigator.frame().span.y / map.navigator.area().y /
                        (map.navigator.frame().span.x / map.navigator.area().x);
  map.navigator.remember();
  map.edit([&](Scene& scene) {
    scene = centred_on(scene, start_of(island.middle()));
    scene.width = Number(width);
    scene.height = Number(width * aspect * scene.size.rows / scene.size.columns);
  });
  // The launched pendulum's window covers the lower part of the map.
  map.navigator.pan({0, -0.2 * map.navigator.area().y});
  launch.start(start_of(island.middle()));
}

void IslandSearch::clear() {
  lane_.cancel();
  found_.clear();
  chosen.reset();
}

void IslandSearch::update(const Scene& scene) {
  if (physics_of(scene) != physics_ || !scene.axis(0).is_angle() || !scene.axis(1).is_angle())
    clear();
  physics_ = physics_of(scene);
  lane_.deliver();
}

}  // namespace swingmap
