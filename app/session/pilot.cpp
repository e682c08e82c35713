#include "app/session/pilot.hpp"

#include <utility>
#include "core/scene/settings.hpp"

namespace swingmap {
namespace {

/// A hop waits for a sharp picture, but as the wait goes on it settles for a coarser one.
bool has_been_seen(double exact_share, double seconds) {
  return (seconds > 0.35 && exact_share >= 1.0 / 4) || (seconds > 0.7 && exact_share >= 1.0 / 16);
}

/// In natural times: how much of the unfolding is played rather than skipped.
constexpr double run_up = 8;

std::pair<long, long> controls_of(const LiveMap& map) {
  return {map.navigator.revision(), map.playback.seeks()};
}

}  // namespace

void Pilot::stop() {
  queue_.cancel();
  hop_.reset();
  is_active_ = false;
}

void Pilot::begin(LiveMap& map, bool dives) {
  stop();
  if (map.scene().volume)
    return notices_.say("That works on a flat map. Turn the volume off first.");
  if (is_coupled(map.scene()))
    return notices_.say("A coupled field has a fixed grid, with no more detail to find.");
  map.stop_stirring();
  if (dives) {
    map.navigator.remember();
    map.navigator.set_locked(false);
  }
  map.playback.pause();
  map.request();
  is_active_ = true;
  dives_ = dives;
  left_at_ = controls_of(map);
  queue_.submit([this, &map, plan = map.plan()](const Progress& progress) {
    return [this, &map, detail = find_detail(plan, progress)] { arrive(map, detail, true); };
  });
}

void Pilot::adjust(LiveMap& map, std::function<Scene(const Scene&, const Progress&)> find) {
  stop();
  is_active_ = true;
  dives_ = false;
  left_at_ = controls_of(map);
  queue_.submit([this, &map, finder = std::move(find),
                 before = map.timed(map.navigator.filled())](const Progress& progress) {
    return [this, &map, before, after = finder(before, progress)] {
      if (after == before) notices_.say("This view needs no change.");
      map.edit([&](Scene& scene) {
        for (const Setting& setting : all_settings()) {
          if (setting.write(after) != setting.write(before))
            setting.read(scene, setting.write(after));
        }
      });
      stop();
    };
  });
}

void Pilot::arrive(LiveMap& map, const Detail& detail, bool is_first) {
  notices_.say(detail.why_none);
  const bool goes_back = detail.time.value() < map.playback.time();
  if (goes_back && !dives_) {
    if (detail.appears()) notices_.say("This view already has all its detail. Zoom in for more.");
    return stop();
  }
  const auto show = [&](Scene& scene) {
    if (is_first || !goes_back) scene.end_time = detail.time;
    if (detail.range()) scene.range = fitted_range_ = detail.range();
  };
  if (!detail.appears() || !map.edit(show)) return stop();
  fitted_magnification_ = map.navigator.magnification();
  const double start = detail.time.value() - run_up * natural_tick(map.scene());
  if (is_first || map.playback.time() < start) map.playback.seek(start);
  if (map.playback.time() < map.playback.end()) map.playback.play();
  if (!dives_) return stop();

  left_at_ = controls_of(map);
  since_hop_.lap();
  queue_.submit([this, detail, navigator = map.navigator](const Progress& progress) {
    return [this, hop = next_hop(navigator, detail, progress)] { hop_ = hop; };
  });
}

void Pilot::drop_stale_range(LiveMap& map) {
  if (!fitted_range_ || map.navigator.magnification() > fitted_magnification_ / 100) return;
  if (map.scene().range == std::exchange(fitted_range_, std::nullopt)) map.set("range", "auto");
}

void Pilot::update(LiveMap& map) {
  if (is_active_ && (controls_of(map) != left_at_ || !map.error().empty())) stop();
  queue_.deliver();
  drop_stale_range(map);
  // A job that failed has said why.
  if (is_active_ && !hop_ && !queue_.is_busy()) stop();

  const MapFrame* const shown = map.shown_of_plan();
  if (!hop_ || shown == nullptr) return;
  const double lag = map.playback.end() - shown->time();
  if (!has_been_seen(shown->exact_share, since_hop_.seconds()) || lag > natural_tick(map.scene()))
    return;
  const Hop hop = *std::exchange(hop_, std::nullopt);
  if (hop.detail.appears()) map.navigator.zoom(Hop::zoom, hop.anchor);
  arrive(map, hop.detail, false);
}

}  // namespace swingmap
