#pragma once

#include <vector>

#include "app/session/launch.hpp"
#include "core/compute/orbits/islands.hpp"

namespace swingmap {

struct FoundIsland {
  Island island;
  Study study;  ///< Of its middle orbit, over half a period: enough to draw the tip's whole path.
};

/// The island finder, in the background.
class IslandSearch {
 public:
  IslandSearch(const Host& host, Notices& notices)
      : notices_(notices), lane_(nullptr, host.wake, notices) {}

  double longest_period = default_longest_period;
  std::optional<std::size_t> chosen;

  void search(const LiveMap& map);
  /// Relaunches the launched pendulum on the stable orbit nearest it.
  void snap(const LiveMap& map, Launch& launch);
  /// Flies to an island and launches its middle orbit.
  void visit(std::size_t index, LiveMap& map, Launch& launch);
  void cancel() { lane_.cancel(); }
  void clear();
  /// Forgets the results once the physics has changed.
  void update(const Scene& scene);

  [[nodiscard]] const std::vector<FoundIsland>& found() const { return found_; }
  [[nodiscard]] bool is_busy() const { return lane_.is_busy(); }
  [[nodiscard]] double progress() const { return lane_.progress(); }

 private:
  /// False, with a notice, if the finder can't work on this scene.
  bool begin(const Scene& scene);

  Notices& notices_;
  std::vector<FoundIsland> found_;
  std::pair<const Model*, Values> physics_{};
  JobLane lane_;
};

}  // namespace swingmap
