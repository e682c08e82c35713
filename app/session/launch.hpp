#pragma once

#include <memory>
#include <optional>

#include "app/session/live_map.hpp"
#include "core/compute/studies/study.hpp"

namespace swingmap {

/// The one pendulum picked from the map, kept up to date with the map's physics.
class Launch {
 public:
  Launch(const Host& host, Notices& notices) : queue_(host, notices, host.gl_for_a_thread()) {}

  Playback clock;
  bool shows_map_run = false;
  bool shows_cloud = false;
  bool shows_twin = false;

  /// If it was started in a natural mode, until its start or its physics changes.
  struct Mode {
    std::size_t number;
    double period;
  };
  std::optional<Mode> mode;

  /// How much further round the twin's last arm starts.
  static constexpr double twin_degrees = 0.001;

  /// Releases the scene's pendulum with these values of its own, and shows it from a time.
  void start(Assignments values, double from_time = 0);
  /// Holds it still at these values, until the next start().
  void hold(Assignments values);
  [[nodiscard]] bool is_held() const { return is_held_; }
  [[nodiscard]] long starts() const { return starts_; }
  void close();
  /// Puts the source of a space pendulum here, in metres from its pivot, from the present time on.
  void stir(glm::dvec2 source);
  [[nodiscard]] bool is_stirred() const { return stirred_.has_value(); }
  void update(const Plan& map, double seconds);

  [[nodiscard]] bool is_open() const { return values_.has_value(); }
  [[nodiscard]] const Assignments& values() const { return *values_; }
  [[nodiscard]] bool is_busy() const { return queue_.is_busy(); }
  [[nodiscard]] double progress() const { return queue_.progress(); }
  /// Plays again from the time that start() was given.
  void replay();
  /// These arrive in turn; each is null until then.
  [[nodiscard]] const Study* study() const { return stirred_ ? &*stirred_ : study_.get(); }
  [[nodiscard]] const MapRun* map_run() const { return stirred_ ? nullptr : map_run_.get(); }
  /// The map's own run if that is wanted and has come, or else the study's, which must have.
  [[nodiscard]] const Track* shown_track() const {
    return shows_map_run && map_run() != nullptr ? &map_run()->track : &study()->track;
  }
  [[nodiscard]] const Track* twin() const {
    return stirred_ || !shows_twin ? nullptr : twin_.get();
  }
  [[nodiscard]] const std::vector<Track>* cloud() const {
    return stirred_ ? nullptr : cloud_.get();
  }

 private:
  /// Everything that the runs depend on.
  struct Inputs {
    Subject subject;
    Kernel kernel;
    double dt;
    double duration;
    EngineChoice engine;
    bool operator==(const Inputs&) const = default;
  };

  void extend_stirred();
  void order_company(const Plan& map, const Scene& centred);
  void compute(const Plan& map, const Scene& centred, double duration);

  std::optional<Assignments> values_;
  std::optional<Inputs> inputs_;
  double from_time_ = 0;
  double extended_to_ = 0;
  long starts_ = 0;
  bool is_held_ = false;
  bool cloud_ordered_ = false;
  bool twin_ordered_ = false;
  std::shared_ptr<const Study> study_;
  std::optional<Study> stirred_;  ///< Its track runs only as far as the clock has.
  std::shared_ptr<const MapRun> map_run_;
  std::shared_ptr<const std::vector<Track>> cloud_;
  std::shared_ptr<const Track> twin_;
  TaskQueue queue_;
};

}  // namespace swingmap
