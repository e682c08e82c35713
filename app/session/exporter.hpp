#pragma once

#include "app/session/snapshots.hpp"
#include "app/session/work_in_hand.hpp"
#include "core/output/formats/movie.hpp"
#include "core/output/movie/storyboard.hpp"

namespace swingmap {

/// All that an export needs, apart from the window.
struct ExportOrder {
  std::vector<Scene> scenes;
  Stepping stepping;  ///< The window's, which a picture of another shape might not choose.
  long frames = 0;    ///< 0 for a poster.
  std::string extension;
  bool follows_detail = false;
  MovieTiming timing = {};

  [[nodiscard]] std::vector<Scene> stepped() const;
  /// It follows from the job, so that the same export finds it again.
  [[nodiscard]] std::string work_name() const;
  /// Where its work is kept, if its output goes into `folder`.
  [[nodiscard]] std::filesystem::path work_folder_in(const std::filesystem::path& folder) const;
  /// The movie of these scenes, ready to shoot.
  [[nodiscard]] Storyboard board_of(std::vector<Scene> keyframes, long count,
                                    const Progress& progress,
                                    const std::filesystem::path& work = {}) const;
  bool operator==(const ExportOrder&) const = default;
};

/// A small, quick version of a movie, played in the window.
class Draft {
 public:
  Draft(const Host& host, Notices& notices) : queue_(host, notices) {}

  Playback clock;

  void make(const ExportOrder& order, double seconds);
  void discard();
  void update(double seconds);

  /// The one at the clock's time; null if there is no draft.
  [[nodiscard]] std::shared_ptr<const Image> frame() const;
  [[nodiscard]] bool is_busy() const { return queue_.is_busy(); }
  [[nodiscard]] double progress() const { return queue_.progress(); }

 private:
  std::vector<std::shared_ptr<const Image>> frames_;
  TaskQueue queue_;
};

/// The export dialog's state: posters and movies, estimated and written in the background.
class Exporter {
 public:
  enum class Subject { poster, unfolding, keyframes, sweep };

  Exporter(const Host& host, Notices& notices, Snapshots& snapshots, Memory& memory);

  Draft draft;
  bool is_open = false;
  Subject subject = Subject::poster;
  std::string poster_extension = ".png";
  std::string movie_extension = ".mp4";
  /// In pixels. A height of 0 keeps the window's framing.
  glm::ivec2 poster_size{2400, 0};
  glm::ivec2 movie_size = KeptMovie().size;
  /// While the panel is open the map has the picture's shape, and so has this part of it.
  Crop crop;
  /// Samples along each side of a pixel. Unless the user chooses, the scene's, and at least 2.
  std::optional<int> smoothing;
  Number fps{default_fps};
  Number seconds{10.0};
  std::vector<Keyframe> keyframes;
  std::string sweep_name = "g";
  std::array<std::string, 2> sweep_ends{"5", "15"};
  bool eases = false;
  bool follows_detail = false;
  bool keeps_work = false;

  void open(LiveMap& map);
  void add_keyframe(const LiveMap& map);
  /// Call once a frame.
  void update(const LiveMap& map, double elapsed);
  void make_draft() { draft.make(order_.value(), seconds.value()); }

  [[nodiscard]] glm::ivec2& size() { return subject == Subject::poster ? poster_size : movie_size; }
  /// Seconds into the movie, for each keyframe.
  [[nodiscard]] std::vector<double> key_times() const;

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
  /// Throws InputError.
  [[nodiscard]] ExportOrder order_for(const LiveMap& map) const;

  Notices& notices_;
  Snapshots& snapshots_;
  Memory& memory_;
  KeptMovie kept_;
  std::optional<ExportOrder> order_;
  std::string problem_;
  std::optional<double> estimate_;
  Stopwatch since_start_;
  TaskQueue estimates_;
  TaskQueue exports_;
};

}  // namespace swingmap
