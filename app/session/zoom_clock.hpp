#pragma once

#include "app/session/history.hpp"

namespace swingmap {

/// Makes the time follow the zoom, so that a narrower view keeps its detail. It does so while the
/// clock is at the end of the timeline, or plays toward it, until the user moves that end.
class ZoomClock {
 public:
  ZoomClock(const Host& host, Notices& notices) : queue_(host, notices) {}

  /// While something else steers the view and time, `is_steered`, this starts afresh from there.
  void update(LiveMap& map, History& history, bool is_steered);
  [[nodiscard]] bool is_busy() const { return queue_.is_busy(); }

 private:
  /// The view whose time was chosen, as by opening a scene.
  struct Anchor {
    Scene scene;
    double zoom = 1;
    double time = 0;
    /// By how much that time comes before its detail; found when it is first needed.
    std::optional<double> earliness = {};

    /// Zooming out from it, the least time falls to that of the whole plane.
    [[nodiscard]] double least_time(double at_zoom) const;
  };

  void start_from(const LiveMap& map);
  void search(LiveMap& map, History& history);
  void set_time(LiveMap& map, History& history, double time);

  Anchor anchor_;
  long openings_ = -1;
  bool is_held_ = false;
  // As they were at the last update.
  glm::dvec2 area_{0};
  double zoom_ = 1;
  double end_ = 0;
  bool was_at_end_ = true;

  double searched_zoom_ = 1;
  Stopwatch since_search_;
  TaskQueue queue_;
};

}  // namespace swingmap
