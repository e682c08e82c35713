#include "app/session/island_search.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>

#include "app/session/work_in_hand.hpp"
#include "core/output/draw/ticks.hpp"

namespace swingmap {
namespace {

/// Cells in a search: it finds more with more, but no finer than this is worth the wait.
constexpr double scanned_cells = 400'000;
constexpr double snap_reach = 0.25;

std::pair<ModelRef, Values> physics_of(const Scene& scene) {
  return {scene.model, centre_of(scene).at({0, 0})};
}

Scene search_scene(const LiveMap& map) {
  Scene scene = upright(map.navigator.framed(map.plan().size()));
  // The plane repeats every turn, so a wider view holds nothing more.
  const Number turn = Number::parse("2pi");
  const glm::dvec2 span = glm::min(View(scene).region.span, turn.value());
  if (span.x == turn.value()) scene.width = turn;
  if (span.y == turn.value()) scene.height = turn;
  const glm::ivec2 size(
      glm::clamp(span * std::sqrt(scanned_cells / (span.x * span.y)), 16.0, 4096.0));
  scene.size = {size.x, size.y};
  return scene;
}

/// A closer search may find another part of an island, or of one of its images.
bool is_part_of(const IslandGroup& group, const IslandGroup& known) {
  const auto is_near = [&](glm::dvec2 point) {
    return glm::distance(point, group.start()) < known.width / 2;
  };
  return std::abs(group.period / known.period - 1) < 0.03 &&
         (std::ranges::any_of(known.spine, is_near) || std::ranges::any_of(known.images, is_near));
}

}  // namespace

IslandSearch::IslandSearch(const Host& host, Notices& notices, Memory& memory)
    : notices_(notices), memory_(memory), queue_(host, notices), path_queue_(host, notices) {
  load_islands(memory_, searched_, found_);
}

std::span<const IslandGroup> IslandSearch::found() const {
  return std::span(found_).first(applies_ ? found_.size() : 0);
}

std::optional<std::size_t> IslandSearch::island_of(const Pin& pin) const {
  const auto first = pin.values.find(angle_axes(*searched_.model)[0]);
  const auto second = pin.values.find(angle_axes(*searched_.model)[1]);
  if (first == pin.values.end() || second == pin.values.end()) return std::nullopt;
  const auto match = std::ranges::find(
      found(), glm::dvec2(first->second.value(), second->second.value()), &IslandGroup::start);
  return match != found().end() ? std::optional(match - found().begin()) : std::nullopt;
}

void IslandSearch::take(const Scene& searched, std::vector<IslandGroup> groups) {
  path_queue_.cancel();
  paths_.clear();
  chosen.reset();
  searched_ = searched;
  found_ = std::move(groups);
  save_islands(memory_, searched_, found_);
}

void IslandSearch::replace(const LiveMap& map, History& history, const Scene& searched,
                           const std::vector<IslandGroup>& groups) {
  history.make(
      map, [=, this] { take(searched, groups); },
      [this, scene = searched_, before = found_] { take(scene, before); });
}

bool IslandSearch::begin(const Scene& scene) {
  const std::string obstacle = island_obstacle(scene);
  notices_.error(obstacle);
  if (obstacle.empty()) queue_.cancel();
  return obstacle.empty();
}

void IslandSearch::search(const LiveMap& map, History& history) {
  if (!begin(map.scene())) return;
  queue_.submit([this, &map, &history, scene = search_scene(map),
                 longest = longest_period](const Progress& progress) {
    const std::vector<Island> families = find_islands(scene, longest, stage_of(progress, 0, 0.8));
    return [=, this, &map, &history,
            groups = group_islands(scene, families, stage_of(progress, 0.8, 1))] {
      if (groups.empty())
        return notices_.say(fmt::format(
            "No stable orbit with a period up to {:g} s passes through this view.", longest));
      are_marked = true;
      const std::span<const IslandGroup> known = found();
      std::vector<IslandGroup> all(known.begin(), known.end());
      std::ranges::copy_if(groups, std::back_inserter(all), [&](const IslandGroup& group) {
        return std::ranges::none_of(known,
                                    [&](const IslandGroup& old) { return is_part_of(group, old); });
      });
      if (all.size() == known.size())
        return notices_.say("This view's islands are all on the list.");
      if (!known.empty())
        notices_.say(fmt::format("The new islands are at the end of the list, from number {}.",
                                 known.size() + 1));
      replace(map, history, scene, all);
    };
  });
}

void IslandSearch::snap(const LiveMap& map, Launch& launch) {
  const Scene scene = centred_on(map.scene(), launch.values());
  if (!begin(scene)) return;
  queue_.submit([this, scene, &launch, values = launch.values(),
                 longest = longest_period](const Progress& progress) -> TaskQueue::Delivery {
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
    return [this, &launch, values, orbit, angles = start_of(*scene.model, orbit->start)] {
      Assignments snapped = angles;
      snapped.insert(values.begin(), values.end());
      launch.start(snapped);
      notices_.say(
          fmt::format("This is the nearest repeating orbit: period {:.5f} s, stability index {}.",
                      orbit->period(), short_number(orbit->index, 3)));
    };
  });
}

void IslandSearch::clear(const LiveMap& map, History& history) {
  queue_.cancel();
  replace(map, history, searched_, {});
}

void IslandSearch::update(const Scene& scene) {
  if (physics_of(scene) != physics_) queue_.cancel();
  physics_ = physics_of(scene);
  queue_.deliver();
  path_queue_.deliver();
  applies_ = !found_.empty() && physics_ == physics_of(searched_) && scene.axis(0).is_angle() &&
             scene.axis(1).is_angle() && !is_coupled(scene);
  if (paths_.size() >= found().size() || path_queue_.is_busy()) return;
  // A screenful at a time, so that the first cards come at once.
  const auto next =
      found().subspan(paths_.size(), std::min<std::size_t>(20, found_.size() - paths_.size()));
  path_queue_.submit([this, searched = searched_, groups = std::vector(next.begin(), next.end())](
                         const Progress& /*progress*/) {
    std::vector<Study> paths;
    paths.reserve(groups.size());
    for (const IslandGroup& group : groups)
      paths.push_back(path_of(searched, group.start(), group.period));
    return [this, paths] { paths_.insert(paths_.end(), paths.begin(), paths.end()); };
  });
}

}  // namespace swingmap
