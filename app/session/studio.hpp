#pragma once

#include "app/session/snapshots.hpp"
#include "core/output/formats/movie.hpp"

namespace swingmap {

/// The export dialog's state: posters and movies, estimated and written in the background.
class Studio {
 public:
  enum class Subject { poster, unfolding, keyframes, sweep };

  struct Keyframe {
    Scene chosen;  ///< To go back to.
    Scene framed;  ///< All that the window showed.
  };

  Studio(const Host& host, Notices& notices, Snapshots& snapshots)
      : notices_(notices),
        snapshots_(snapshots),
        estimates_(host.gl_for_a_thread(), host.wake, notices),
        exports_(host.gl_for_a_thread(), host.wake, notices) {}

  bool is_open = false;
  Subject subject = Subject::poster;
  std::string poster_extension = ".png";
  std::string movie_extension = ".mp4";
  /// In pixels. A height of 0 keeps the window's framing.
  glm::ivec2 poster_size{4096, 0};
  glm::ivec2 movie_size{1280, 0};
  Number fps{default_fps};
  Number seconds{10.0};
  std::vector<Keyframe> keyframes;
  std::string sweep_name = "g";
  std::array<std::string, 2> sweep_ends{"5", "15"};
  bool follows_detail = false;
  bool keeps_work = false;

  void open(LiveMap& map);
  void add_keyframe(const LiveMap& map);
  /// Call once a frame.
  void update(const LiveMap& map);

  /// The scene of a poster, or of the movie's frames, as the window shows it now.
  [[nodiscard]] Scene scene(const LiveMap& map) const;
  /// Why there is nothing to export; empty if there is.
  [[nodiscard]] const std::string& problem() const { return problem_; }
  /// 0 for a poster.
  [[nodiscard]] long frames() const { return order_ ? order_->frames : 0; }
  /// In seconds, once known.
  [[nodiscard]] std::optional<double> estimate() const { return estimate_; }

  void start();
  /// Saves the scenes, and gives the `render` command that does the same export in their folder.
  std::string save_as_command();
  [[nodiscard]] bool is_exporting() const { return exports_.is_busy(); }
  [[nodiscard]] double progress() const { return exports_.progress(); }
  [[nodiscard]] double seconds_spent() const { return since_start_.seconds(); }
  void cancel() { exports_.cancel(); }

 private:
  /// All that a job needs, apart from the window.
  struct Order {
    std::vector<Scene> scenes;
    Stepping stepping;  ///< The window's, which a picture of another shape might not choose.
    long frames = 0;    ///< 0 for a poster.
    std::string extension;
    bool follows_detail = false;

    [[nodiscard]] std::vector<Scene> stepped() const;
    /// It follows from the job, so that the same export finds it again.
    [[nodiscard]] std::string work_name() const;
    bool operator==(const Order&) const = default;
  };

  /// Throws InputError.
  [[nodiscard]] Order order_for(const LiveMap& map) const;

  Notices& notices_;
  Snapshots& snapshots_;
  std::optional<Order> order_;
  std::string problem_;
  std::optional<double> estimate_;
  Stopwatch since_start_;
  JobLane estimates_;
  JobLane exports_;
};

}  // namespace swingmap
