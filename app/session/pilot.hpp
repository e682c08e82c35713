#pragma once

#include <optional>

#include "app/live/dive.hpp"
#include "app/session/live_map.hpp"

namespace swingmap {

/// Steers the map's time to where its view shows detail: once, or hop after hop as the autopilot.
/// It also fits the view or its colours to the picture. Moving the view or the time by hand takes
/// the controls back.
class Pilot {
 public:
  Pilot(const Host& host, Notices& notices) : notices_(notices), queue_(host, notices) {}

  void run_until_detail(LiveMap& map) { begin(map, false); }
  void dive(LiveMap& map) { begin(map, true); }
  /// Finds a change to the scene in the background, such as straightened(), and makes it.
  void adjust(LiveMap& map, std::function<Scene(const Scene&, const Progress&)> find);
  void stop();
  void update(LiveMap& map);

  [[nodiscard]] bool is_diving() const { return is_active_ && dives_; }
  [[nodiscard]] bool is_seeking() const { return is_active_ && !dives_; }
  [[nodiscard]] double progress() const { return queue_.progress(); }

 private:
  void begin(LiveMap& map, bool dives);
  /// Plays on to the detail of the present view, and orders the next hop if there is to be one.
  void arrive(LiveMap& map, const Detail& detail, bool is_first);
  /// A range fitted to a narrow view would wash out a much wider one.
  void drop_stale_range(LiveMap& map);

  Notices& notices_;
  bool is_active_ = false;
  bool dives_ = false;
  std::pair<long, long> left_at_;  ///< The navigator's revision and the clock's seeks.
  std::optional<Hop> hop_;
  Stopwatch since_hop_;
  std::optional<std::array<Number, 2>> fitted_range_;
  double fitted_magnification_ = 0;
  TaskQueue queue_;
};

}  // namespace swingmap
