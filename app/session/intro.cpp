#include "app/session/intro.hpp"

#include <glm/common.hpp>

namespace swingmap {
namespace {

/// In seconds: when the pulling back starts and ends, and when the last words go.
constexpr double pull_from = 3.5;
constexpr double pull_to = 12;
constexpr double intro_end = 16;
constexpr double first_cells_across = 5;
constexpr double intro_speed = 0.7;
/// Here they swing widely, keep together for a while, and then part.
constexpr glm::dvec2 first_place(2.1, 0.75);

}  // namespace

void Intro::begin(LiveMap& map) {
  elapsed_ = 0;
  map.navigator.set_automatic(false);
  map.set("size", "350x350");
  map.navigator.set_locked(true);
  map.playback.speed = intro_speed;
  update(map, 0);
}

void Intro::update(LiveMap& map, double seconds) {
  if (!elapsed_) return;
  if (map.shown()) *elapsed_ += std::min(seconds, 0.1);
  if (*elapsed_ > intro_end || !map.error().empty()) return finish(map);
  Navigator& navigator = map.navigator;
  const double closeness = 1 - glm::smoothstep(pull_from, pull_to, *elapsed_);
  const double wanted = std::pow(navigator.resolution() / first_cells_across, closeness);
  navigator.zoom(wanted * navigator.cell_size() / navigator.shown_cell_size(), {0.5, 0.5});
  const glm::dvec2 middle = first_place * (1 - 1 / wanted);
  navigator.pan((0.5 - navigator.frame().share_of({big(middle.x), big(middle.y)})) *
                navigator.area());
}

void Intro::finish(LiveMap& map) {
  if (!std::exchange(elapsed_, std::nullopt)) return;
  const Pause reached = map.pause();
  map.navigator.set_locked(false);
  map.open(opening_scene(), false);
  map.playback.speed = 1;
  map.playback.seek(reached.time);
  if (reached.is_playing) map.playback.play();
}

const char* Intro::caption() const {
  if (*elapsed_ < pull_from + 1.5)
    return "These are double pendulums, one arm hung from another, each let go a little "
           "differently.";
  if (*elapsed_ < pull_to - 1.5)
    return "From far away each is one pixel: its place says how it started, and its colour where "
           "it is now.";
  return "The map glows where neighbours move alike, and is dark with chaos elsewhere.";
}

}  // namespace swingmap
