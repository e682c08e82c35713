#pragma once

#include <memory>

#include "app/live/navigator.hpp"
#include "app/live/playback.hpp"
#include "app/live/simulation.hpp"
#include "app/session/task_queue.hpp"
#include "core/output/colour/colouring.hpp"

namespace swingmap {

/// The map in the window: its scene, its clock, and the latest picture of them.
class LiveMap {
 public:
  LiveMap(const Host& host, Notices& notices);

  Navigator navigator;
  Playback playback;

  [[nodiscard]] const Scene& scene() const { return navigator.scene(); }
  /// Changes the scene. If the result is impossible, nothing changes and a notice says why.
  bool edit(const std::function<void(Scene&)>& change);
  /// The same, for a setting as a user would type it.
  bool set(std::string_view setting, std::string_view text);
  /// Goes to a whole scene: paused at its time, or playing up to it. One of the default size gets
  /// the automatic resolution, unless `automatic` says.
  void open(Scene opened, bool play_from_start, std::optional<bool> automatic = std::nullopt);
  /// Puts back a scene as it was here before. With a `pause`, its clock comes back too.
  void restore(const Scene& earlier, bool automatic, std::optional<Pause> pause);
  /// Back or forward through the places visited.
  void travel(bool forward);
  [[nodiscard]] Pause pause() const {
    return {playback.time(), playback.is_playing(), is_stirred()};
  }
  /// How many scenes have been opened.
  [[nodiscard]] long openings() const { return openings_; }
  /// Halves the cells across and says so, if there was no memory for a picture of the present plan.
  void make_room(const MapFrame& shown);
  /// Doubles the timeline and plays on.
  void extend();

  /// Stands a space scene's pendulums on a plane and starts them, with the source at the cursor.
  /// They then have a history, so the grid locks and time runs only forward.
  void start_stirring();
  /// Back to a map that follows from its scene, as after unlocking the grid or changing the map.
  void stop_stirring();
  [[nodiscard]] bool is_stirred() const { return stirred_.has_value(); }
  /// Whether the field is stirred or coupled, and so runs only forward.
  [[nodiscard]] bool has_history() const { return is_stirred() || is_coupled(scene()); }
  /// Whether it has been stirred, plucked or changed on the way, so that no scene gives it again.
  [[nodiscard]] bool is_touched() const { return is_stirred() || (is_touched_ && has_history()); }
  /// These pluck a coupled field; see Pluck. Letting go sets it running.
  void take_hold(glm::dvec2 place, double radius);
  void pull(double amount) { pluck_.pull = amount; }
  void pull(glm::dvec3 shift) { pluck_.shift = shift; }
  void let_go();
  /// While stirring: false once the source has been dropped in place.
  bool holds_source = false;

  /// What a saved scene is to have for its `twin` and `orbits`. The map's own has none, since they
  /// are no steps of its history.
  std::optional<Assignments> twin;
  std::vector<Assignments> orbits;

  /// What is to be read back with the next frames. A volume's or a chain's values always are.
  Readback readback;
  /// While this is set the map stays as it was then, whatever is wanted now.
  std::optional<MapRequest> held;

  /// Call once a frame, before drawing; `seconds` have passed on the wall.
  void update(double seconds);
  /// Call after the frame's input, so that work starts at once.
  void request();
  [[nodiscard]] MapRequest wanted() const;

  [[nodiscard]] const Plan& plan() const { return *plan_; }
  [[nodiscard]] const std::shared_ptr<const Colouring>& colouring() const { return colouring_; }
  /// The colours follow it, until the map or the model changes.
  void set_spread(std::optional<Spread> spread);
  [[nodiscard]] const std::optional<Spread>& spread() const { return spread_; }
  /// Null until there is a picture.
  [[nodiscard]] const std::shared_ptr<const MapFrame>& shown() const { return shown_; }
  /// The same, but null too until the picture is of the present plan.
  [[nodiscard]] const MapFrame* shown_of_plan() const {
    return shown_ && shown_->request.plan == plan_ ? shown_.get() : nullptr;
  }
  /// Why nothing can be computed; empty if all is well.
  [[nodiscard]] const std::string& error() const { return error_; }
  /// Whether every cell is that of the present view and time. Smoothing may still go on.
  [[nodiscard]] bool is_settled() const;
  /// Whether cells are drawn as pendulums.
  [[nodiscard]] bool shows_miniatures() const;
  /// Steps really taken a second, of late.
  [[nodiscard]] double steps_a_second() const { return steps_a_second_; }

  /// `scene` with the timeline's present time and end, and without a title that no longer fits.
  [[nodiscard]] Scene timed(Scene scene) const;
  /// What brings the window back to here.
  [[nodiscard]] Scene as_it_stands() const { return timed(navigator.as_asked()); }

 private:
  void resume(Pause pause);
  void keep_stirring();
  void replan();
  void recolour();
  [[nodiscard]] Scene scene_to_show() const;
  void set_timeline();

  Notices& notices_;
  struct Stirred {
    Scene grid;  ///< Its cells stay as they were at the start, whatever becomes of the window.
    Size chosen;
  };
  std::optional<Stirred> stirred_;
  Pluck pluck_;
  long seeks_ = 0;
  long openings_ = 0;
  bool is_touched_ = false;
  bool is_just_opened_ = true;
  long revision_ = -1;
  std::shared_ptr<const Plan> plan_;
  std::shared_ptr<const Colouring> colouring_;
  std::optional<Spread> spread_;
  std::shared_ptr<const MapFrame> shown_;
  std::string error_;
  double steps_a_second_ = 0;
  double counted_steps_ = 0;
  Stopwatch since_count_;
  Stopwatch since_check_;
  Simulation simulation_;
};

}  // namespace swingmap
