#include "app/session/zoom_clock.hpp"

#include "core/compute/studies/detail.hpp"

namespace swingmap {
namespace {

/// The logarithm of the least zoom that is worth a new time.
constexpr double least_zoom_step = 0.05;
/// A search that takes longer is given up once the view has moved on.
constexpr double longest_stale_search = 0.3;

bool is_following(const Playback& clock) {
  return clock.is_playing() || clock.time() == clock.end();
}

}  // namespace

double ZoomClock::Anchor::least_time(double at_zoom) const {
  if (at_zoom >= zoom || zoom <= 1) return time;
  return std::lerp(std::min(time, usual_time(scene).value()), time,
                   std::max(0.0, std::log(at_zoom) / std::log(zoom)));
}

void ZoomClock::start_from(const LiveMap& map) {
  queue_.cancel();
  searched_zoom_ = map.navigator.magnification();
  anchor_ = {map.navigator.filled(), searched_zoom_, map.playback.end()};
  is_held_ = false;
}

void ZoomClock::set_time(LiveMap& map, History& history, double time) {
  // It is part of the move that led here, and no step of its own to undo.
  history.note(map);
  map.set("end-time", fmt::format("{:.4g}", time));
  history.overlook(map);
  if (!map.playback.is_playing()) map.playback.seek(map.playback.end());
}

void ZoomClock::search(LiveMap& map, History& history) {
  const double zoom = map.navigator.magnification();
  const bool goes_in = zoom > std::exchange(searched_zoom_, zoom);
  queue_.cancel();
  since_search_.lap();
  queue_.submit([=, this, &map, &history, anchor = anchor_,
                 scene = map.navigator.filled()](const Progress& progress) mutable {
    if (!anchor.earliness) {
      const Detail first = find_detail(Plan(anchor.scene), progress);
      anchor.earliness = first.appears() ? std::max(0.0, first.time.value() - anchor.time) : 0;
    }
    const Detail detail = find_detail(Plan(scene), progress);
    const double wanted = std::max(anchor.least_time(zoom),
                                   detail.appears() ? detail.time.value() - *anchor.earliness : 0);
    return [=, this, &map, &history, earliness = anchor.earliness] {
      anchor_.earliness = earliness;
      // The time never runs against the zoom, though the detail of one view may come sooner than
      // that of a wider one.
      const double end = map.playback.end();
      if (goes_in ? wanted > 1.002 * end : wanted < 0.998 * end) set_time(map, history, wanted);
    };
  });
}

void ZoomClock::update(LiveMap& map, History& history, bool is_steered) {
  const Scene& scene = map.scene();
  Playback& clock = map.playback;
  const double zoom = map.navigator.magnification();
  // Opening a panel may shrink the map, but that is no zoom.
  if (std::exchange(area_, map.navigator.area()) != map.navigator.area())
    searched_zoom_ *= zoom / std::exchange(zoom_, zoom);
  const bool is_opened = std::exchange(openings_, map.openings()) != map.openings();
  const bool applies =
      !scene.map->deepens && !scene.volume && !map.has_history() && !map.navigator.is_locked();
  const bool has_left_a_shore = applies && !is_opened && anchor_.scene.map->deepens;
  if (is_opened || is_steered || scene.model != anchor_.scene.model ||
      scene.axes != anchor_.scene.axes || scene.map->deepens != anchor_.scene.map->deepens) {
    // A shore's depth would leave any other map mere noise, after a long wait.
    if (const double usual = usual_time(scene).value();
        has_left_a_shore && clock.end() == end_ && end_ > usual)
      set_time(map, history, usual);
    start_from(map);
  } else if (applies && clock.end() != end_) {
    // Undoing a zoom brings back its view and its timeline together.
    is_held_ = is_held_ || zoom == zoom_;
    if (!is_held_ && was_at_end_ && !clock.is_playing()) clock.seek(clock.end());
  }
  if (applies && !is_held_ && is_following(clock)) {
    queue_.deliver();
    if (std::abs(std::log(zoom / searched_zoom_)) > least_zoom_step &&
        (!queue_.is_busy() || since_search_.seconds() > longest_stale_search))
      search(map, history);
  } else if (queue_.is_busy()) {
    queue_.cancel();
  }
  zoom_ = zoom;
  end_ = clock.end();
  was_at_end_ = clock.time() == end_;
}

}  // namespace swingmap
