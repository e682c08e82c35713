#pragma once

#include "app/session/depth.hpp"
#include "app/session/launch.hpp"
#include "app/session/task_queue.hpp"
#include "core/compute/orbits/shores.hpp"

namespace swingmap {

/// Leads the user to shores, and down their family trees: by clicks, or as the autopilot. It keeps
/// the trail from an island down to the satellite in view, however the view got there.
class Shores {
 public:
  struct Generation {
    Bud bud;
    std::optional<std::vector<Bud>> satellites = {};  ///< Empty until they have been sought.
    std::vector<Bud> untried = {};                    ///< Those that the autopilot may yet go to.
  };

  Shores(const Host& host, Notices& notices, LiveMap& map, Depth& depth, Launch& launch)
      : notices_(notices), map_(map), depth_(depth), launch_(launch), queue_(host, notices) {}

  /// Flies to the shore of an orbit's island, or if that has none, to a view of this width.
  void visit(glm::dvec2 start, double period, double width);
  void go_to_nearest();
  /// Flies to one of satellites(), or back up the trail.
  void go_down(std::size_t satellite);
  void go_up(std::size_t generation);
  void dive();
  void stop();
  void update();

  /// These are empty unless the survival map is shown.
  [[nodiscard]] std::span<const Generation> trail() const;
  [[nodiscard]] std::span<const Bud> satellites() const;

  [[nodiscard]] bool is_diving() const { return is_diving_; }
  /// Whether the autopilot is lingering on a view, and so needs frames to go on.
  [[nodiscard]] bool is_lingering() const { return is_diving_ && since_hop_.seconds() < 1.3; }
  /// Whether the user is waiting to be taken somewhere.
  [[nodiscard]] bool is_leading() const { return is_leading_ && queue_.is_busy(); }
  /// Whether the view has yet to catch up with an island that a slider has moved.
  [[nodiscard]] bool is_carrying() const { return is_carrying_ && queue_.is_busy(); }
  [[nodiscard]] bool is_busy() const { return queue_.is_busy(); }
  [[nodiscard]] double progress() const { return queue_.progress(); }
  /// Whether the view is zoomed far into open chaos.
  bool warns_of_stripes = false;
  /// How the island that was watched died, as the pendulum was changed; or empty.
  std::string death;

 private:
  void fly_to(const AngleBox& box);
  /// `find` gives the island to go to.
  void lead_to(const std::function<std::optional<Bud>(const Progress&)>& find,
               std::optional<AngleBox> otherwise);
  void carry(const Scene& scene);
  void follow_view(const AngleBox& view);
  void look_about(const AngleBox& view);
  void steer(const AngleBox& view);

  Notices& notices_;
  LiveMap& map_;
  Depth& depth_;
  Launch& launch_;
  std::vector<Generation> trail_;
  std::pair<ModelRef, Values> physics_{};
  /// While the pendulum is being changed: the orbit that the view follows, and the scene that it is
  /// of.
  std::optional<std::pair<Orbit, Scene>> carried_;
  bool is_carrying_ = false;
  Scene last_scene_;
  long openings_ = 0;
  bool can_have_islands_ = false;
  bool applies_ = false;
  Region looked_at_;  ///< The last view that was looked about in.
  bool is_leading_ = false;
  bool is_diving_ = false;
  std::size_t turns_back_ = 0;
  Region steered_to_;
  Stopwatch since_hop_;
  bool was_in_chaos_ = false;
  TaskQueue queue_;
};

}  // namespace swingmap
