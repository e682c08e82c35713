#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/commands/console.hpp"
#include "core/compute/choice/engine_pool.hpp"
#include "core/compute/fitting/recording_order.hpp"
#include "core/output/draw/plot.hpp"
#include "core/output/reports/section_report.hpp"
#include "core/physics/systems/system_text.hpp"
#include "core/scene/idle.hpp"

namespace swingmap::commands {

/// What the user typed, before it is checked.
struct Request {
  explicit Request(Console& its_console) : console(its_console) {}

  Console& console;
  std::string scene_file;
  std::optional<SystemText> system;  ///< In place of the scene's model.
  std::vector<Given> settings;
  std::vector<Given> variables;
  std::string output;
  std::optional<std::string> samples;
  std::optional<std::string> fps;
  std::optional<std::string> duration;
  std::vector<std::string> later_scene_files;
  std::vector<std::string> sweeps;
  std::optional<std::string> key_times;
  std::optional<std::string> work;
  std::optional<std::string> shard;
  std::optional<std::string> device;
  std::string near_to;  ///< Windows has a macro named near.
  std::string max_period = "20";
  SectionOrder section;
  std::string pixels = "1280x800";
  std::string starts_file;
  std::string recording_file;
  RecordingOrder recording;
  std::string free;
  int threads = 0;  ///< 0 for all.
  bool with_scene = false;
  bool until_detail = false;
  bool ease = false;
  bool allow_seams = false;
  bool quiet = false;
  bool takes_samples = false;  ///< Whether the command has rows to count.

  void tell(const std::string& message) const { console.say(Console::Tone::result, message); }
  void note(const std::string& message) const { console.say(Console::Tone::note, message); }
  void warn(const std::string& message) const { console.say(Console::Tone::warning, message); }
  [[nodiscard]] Progress progress(const std::string& activity) const {
    return console.progress(activity, quiet);
  }

  /// The scene file, or the default scene, with the options applied. --until-detail makes it slow.
  [[nodiscard]] Scene scene() const;
  /// That scene as --sweep varies it, or followed by those of --to; --until-detail is not applied.
  [[nodiscard]] std::vector<Scene> keyframes() const;
  /// Says which of the given options have no effect on a job with these scenes.
  void warn_of_idle(std::span<const Scene> scenes, const Reader& reader) const;
  /// The same for a table or plot of a system's vibrations.
  void warn_of_idle(const Scene& chosen, const char* where, Bearing reach) const;
  /// Warns if the plan's run to `time` is not to be trusted, and says whether it did.
  // NOLINTNEXTLINE(modernize-use-nodiscard): only a movie needs to know
  bool warn_of_drift(const Plan& plan, double time) const;
  [[nodiscard]] bool names(std::string_view setting) const;
  [[nodiscard]] bool sweeps_over(std::string_view name) const;
  /// Whether the output's name ends with this extension.
  [[nodiscard]] bool wants(std::string_view extension) const;
  [[nodiscard]] bool wants_figure() const;
  [[nodiscard]] long sample_count(long most) const;
  /// A scene's own size counts cells, so only one that is named here is a plot's.
  [[nodiscard]] Size drawing_size(const Scene& chosen, Size usual = {1280, 800}) const;
  /// For a command whose --size counts starts.
  [[nodiscard]] Size figure_size() const;
  /// Opens the device that --device names at once, so that no other can silently stand in for it.
  [[nodiscard]] GlOpener gl_opener() const;
  [[nodiscard]] double frames_a_second() const;
  [[nodiscard]] double movie_seconds(double usual) const;
};

/// The number in an option's text, above 0 and up to `most`, or an InputError.
double positive_option(std::string_view option, const std::string& text, double most);

/// Says which of the centre's values come from a range, and not from their defaults.
void note_centred_axes(const Request& request, const Scene& scene);

/// As an SVG, a PDF, or a PNG that carries the scene. A wrong name or size is refused before the
/// plot is made.
void write_plot(const Request& request, const Scene& scene, const std::function<Plot()>& make);

}  // namespace swingmap::commands
