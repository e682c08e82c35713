#pragma once

#include <deque>

#include "app/session/launch.hpp"
#include "core/output/draw/plot.hpp"
#include "core/output/reports/section_report.hpp"

namespace swingmap {

/// The Poincaré sections that lie over a slice at one energy: those of the pendulums that have been
/// launched from it, and any that it has been filled with.
class SliceOrbits {
 public:
  SliceOrbits(const Host& host, Notices& notices) : queue_(host, notices) {}

  /// Adds those of these starts that lie on the scene's slice.
  void follow(Scene scene, std::vector<Assignments> starts);
  /// Adds orbits from all over the view.
  void fill(const LiveMap& map);
  void clear();
  /// They are dropped when the slice or its physics changes.
  void update(const Scene& scene, const Launch& launch);

  /// In the units of the map's axes, oldest first.
  [[nodiscard]] const std::deque<Series>& orbits() const { return orbits_; }
  [[nodiscard]] const std::vector<Assignments>& starts() const { return starts_; }
  [[nodiscard]] bool is_busy() const { return queue_.is_busy(); }
  [[nodiscard]] double progress() const { return queue_.progress(); }

 private:
  void drop_if_stale(const Scene& scene);

  std::tuple<ModelRef, std::array<std::string, 2>, Values, std::optional<Number>> slice_;
  long launches_ = 0;
  std::size_t colours_used_ = 0;
  std::vector<Assignments> starts_;
  std::deque<Series> orbits_;
  TaskQueue queue_;
};

}  // namespace swingmap
