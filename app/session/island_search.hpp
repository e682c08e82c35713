#pragma once

#include "app/session/history.hpp"
#include "app/session/launch.hpp"
#include "app/session/memory.hpp"
#include "core/compute/orbits/archipelago.hpp"

namespace swingmap {

/// The island finder, in the background. What it last found is kept from one run to the next.
class IslandSearch {
 public:
  IslandSearch(const Host& host, Notices& notices, Memory& memory);

  double longest_period = default_longest_period;
  std::optional<std::size_t> chosen;

  bool are_marked = false;  ///< On the map.

  /// Adds the view's islands to the list, unless that is of other physics. Undo takes them out.
  void search(const LiveMap& map, History& history);
  /// Relaunches the launched pendulum on the stable orbit nearest it.
  void snap(const LiveMap& map, Launch& launch);

  void cancel() { queue_.cancel(); }
  void clear(const LiveMap& map, History& history);
  void update(const Scene& scene);

  /// Empty while the map has other physics than was searched.
  [[nodiscard]] std::span<const IslandGroup> found() const;
  /// Null until it is ready.
  [[nodiscard]] const Study* path(std::size_t index) const {
    return index < paths_.size() ? &paths_[index] : nullptr;
  }
  /// The island whose own orbit this pin is on.
  [[nodiscard]] std::optional<std::size_t> island_of(const Pin& pin) const;
  [[nodiscard]] bool is_searching() const { return queue_.is_busy(); }
  [[nodiscard]] bool is_busy() const { return queue_.is_busy() || path_queue_.is_busy(); }
  [[nodiscard]] double progress() const { return queue_.progress(); }

 private:
  /// False, with a notice, if the finder can't work on this scene.
  bool begin(const Scene& scene);
  void take(const Scene& searched, std::vector<IslandGroup> groups);
  void replace(const LiveMap& map, History& history, const Scene& searched,
               const std::vector<IslandGroup>& groups);

  Notices& notices_;
  Memory& memory_;
  Scene searched_;
  std::vector<IslandGroup> found_;
  std::vector<Study> paths_;
  std::pair<ModelRef, Values> physics_{};  ///< The map's.
  bool applies_ = false;
  TaskQueue queue_;
  TaskQueue path_queue_;
};

}  // namespace swingmap
