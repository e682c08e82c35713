#pragma once

#include <filesystem>
#include <functional>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>

#include "app/session/notices.hpp"
#include "core/scene/scene.hpp"

namespace boost::interprocess {
class file_lock;
}

namespace swingmap {

/// What belongs to the user rather than to a scene.
struct Preferences {
  std::string snapshot_folder;  ///< Empty for the folder that swingmap was started in.
  bool show_axes = true;
  bool show_key = true;
  int interface_percent = 100;
  /// Whether the last scene's size was the window's choice. Empty if that is not known.
  std::optional<bool> automatic_resolution;
  bool light_theme = false;
  bool compare_open = true;  ///< Whether the last scene's pins were being compared.
  std::optional<glm::ivec2> window_size = {};
  std::vector<std::string> recent_files = {};  ///< The latest first.

  void note_file(const std::filesystem::path& path);

  bool operator==(const Preferences&) const = default;
};

/// What the window keeps from one run to the next. Trouble here becomes a notice, never a stop.
class Memory {
 public:
  Memory(const std::filesystem::path& config_folder, std::filesystem::path state_folder,
         Notices& notices);
  ~Memory();

  [[nodiscard]] Preferences load_preferences();
  void save(const Preferences& preferences);

  /// The scene that the last run closed with; none after a crash, in case it was the cause.
  [[nodiscard]] std::optional<Scene> last_scene();
  [[nodiscard]] bool is_first_run() const { return is_first_run_; }
  /// Notes the scene in use, so that it can be recovered after a crash.
  void note_open(const Scene& scene);
  void note_closed(const Scene& scene);

  [[nodiscard]] std::filesystem::path config() const { return settings_.parent_path(); }
  [[nodiscard]] const std::filesystem::path& state() const { return state_; }
  /// Gives `take` a file's text, if it is there. If that throws InputError, the file is set aside.
  void read(const std::filesystem::path& path, const std::function<void(const std::string&)>& take);
  void write(const std::filesystem::path& path, const std::string& text);

 private:
  void set_aside(const std::filesystem::path& path, const std::string& name,
                 const std::string& reason);

  std::filesystem::path settings_;
  std::filesystem::path state_;
  Notices& notices_;
  /// Held by the first window only; a second must not take the first for a crashed run.
  std::unique_ptr<boost::interprocess::file_lock> lock_;
  bool is_first_run_;
  bool crashed_ = false;
  bool complained_ = false;
};

}  // namespace swingmap
