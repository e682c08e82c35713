#pragma once

#include <deque>
#include <filesystem>

#include "app/session/memory.hpp"
#include "app/session/pin_board.hpp"
#include "core/output/reports/report.hpp"

namespace swingmap {

/// Saves from the window in the background, under names that are not taken, and says where.
class Snapshots {
 public:
  Snapshots(const Host& host, Notices& notices, Preferences& preferences)
      : notices_(notices),
        preferences_(preferences),
        queue_(host, notices, host.gl_for_a_thread()) {}

  [[nodiscard]] std::filesystem::path folder() const;
  /// A name in that folder, from the date and time. It may be taken.
  [[nodiscard]] std::filesystem::path stamped_path(std::string_view suffix) const;
  void note_saved(const std::filesystem::path& path);

  /// The map as it is on screen, without computing it again. A `path` is replaced if it is taken.
  void save_map(LiveMap& map, const std::filesystem::path& path = {});
  void save_window(const LiveMap& map, Image window);
  /// The cells' values as soon as they have caught up, with their scene beside them.
  void save_numbers() { numbers_wanted_ = true; }
  void save_scene(const LiveMap& map, const std::filesystem::path& path = {});
  /// A web page that plays the view.
  void save_page(const LiveMap& map);
  void save_comparison(const LiveMap& map, const PinBoard& pins, bool as_picture,
                       std::vector<Scene> close_ups = {});

  /// The suffix ends with .csv, .png, .svg or .pdf, and must last.
  void save_report(const Scene& scene, std::shared_ptr<const Report> report,
                   std::string_view suffix);
  void update(LiveMap& map);
  [[nodiscard]] bool is_busy() const {
    return numbers_wanted_ || !pictures_.empty() || queue_.is_busy();
  }
  [[nodiscard]] double progress() const { return queue_.progress(); }
  [[nodiscard]] const std::filesystem::path& last_saved() const { return last_saved_; }
  void cancel();
  /// Waits for all but numbers that have yet to catch up.
  void finish(LiveMap& map);

 private:
  /// What the window showed when a picture was asked for.
  struct WantedPicture {
    MapRequest request;
    Scene scene;
    bool is_touched;
    std::filesystem::path path;

    [[nodiscard]] bool needs_values() const {
      return !request.presentation.colouring || request.presentation.miniatures;
    }
  };

  /// The end of a name that is made up, unless there is a path.
  struct Name {
    std::string_view suffix;
    std::filesystem::path path = {};
  };
  struct Saving {
    std::filesystem::path path;
    EnginePool& engines;
    const Progress& progress;
    std::vector<std::string> warnings = {};  ///< To be shown once it is saved.
  };
  using Writer = std::function<void(Saving&)>;
  void save(const Name& name, Writer write);

  void take_picture(const WantedPicture& wanted, const MapFrame& frame);
  void take_numbers(const LiveMap& map);

  Notices& notices_;
  Preferences& preferences_;
  bool numbers_wanted_ = false;
  std::deque<WantedPicture> pictures_;
  std::filesystem::path last_saved_;
  TaskQueue queue_;
};

/// The scene for a picture of what the window shows, at about this size. A width of 0 is the
/// window's own, and a height of 0 keeps its shape. Only a map of colours that follow from their
/// starts can be cropped.
Scene picture_scene(const LiveMap& map, glm::ivec2 pixels = {0, 0}, Crop crop = {});
bool can_crop(const LiveMap& map);
/// An array can't carry its scene, so a.npy gets an a.npy.toml.
void write_scene_beside(const std::filesystem::path& array, const Plan& plan);
/// The window's scene as TOML: its cells in view, at the present time.
std::string scene_text(const LiveMap& map);

}  // namespace swingmap
