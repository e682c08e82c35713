#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/commands/console.hpp"
#include "core/compute/choice/engine_pool.hpp"
#include "core/physics/systems/system_text.hpp"
#include "core/plan/idle.hpp"
#include "core/plan/plan.hpp"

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
  std::map<std::string, std::vector<std::string>, std::less<>> options;  ///< The command's own.
  int threads = 0;                                                       ///< 0 for all.
  bool until_detail = false;
  bool quiet = false;
  bool takes_samples = false;  ///< Whether the command has rows to count.

  /// Takes the text of a setting, or else of an option.
  void give(const std::string& name, const std::string& given);

  [[nodiscard]] bool has(std::string_view name) const { return options.contains(name); }
  [[nodiscard]] std::vector<std::string> all(std::string_view name) const {
    return has(name) ? options.find(name)->second : std::vector<std::string>();
  }
  [[nodiscard]] std::optional<std::string> option(std::string_view name) const {
    return has(name) ? std::optional(all(name).back()) : std::nullopt;
  }
  [[nodiscard]] std::string text(std::string_view name) const { return option(name).value_or(""); }

  void tell(const std::string& message) const { console.say(Console::Tone::result, message); }
  void note(const std::string& message) const { console.say(Console::Tone::note, message); }
  void warn(const std::string& message) const { console.say(Console::Tone::warning, message); }
  [[nodiscard]] Progress progress(const std::string& activity) const {
    return console.progress(activity, quiet);
  }

  /// The scene file, or the default scene, with the options applied. --until-detail makes it slow.
  [[nodiscard]] Scene scene() const;
  /// Whether the scene is of the survival map, and nobody has said to what time.
  [[nodiscard]] bool leaves_depth(const Scene& chosen) const;
  /// That scene as --sweep varies it, or followed by those of --to; --until-detail is not applied.
  [[nodiscard]] std::vector<Scene> keyframes() const;
  /// Says which of the given options have no effect on a job with these scenes.
  void warn_of_idle(std::span<const Scene> scenes, const Reader& reader) const;
  /// The same for a table or plot of a system's vibrations.
  void warn_of_idle(const Scene& chosen, const char* where, Bearing reach) const;
  /// The same for an instrument, which reads `more` topics besides those that they all do.
  void warn_of_unmeasured(std::span<const Scene> scenes, const char* where,
                          std::set<Topic> more) const;

  /// Warns if the plan's run to `time` is not to be trusted, and says whether it did.
  // NOLINTNEXTLINE(modernize-use-nodiscard): only a movie needs to know
  bool warn_of_drift(const Plan& plan, double time) const;
  [[nodiscard]] bool names(std::string_view setting) const {
    return std::ranges::count(settings, setting, &Given::name) > 0;
  }
  /// The scene's centre as one cell; or if nobody chose that start, a typical one.
  [[nodiscard]] Scene one_start(Scene chosen) const;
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

}  // namespace swingmap::commands
