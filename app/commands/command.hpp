#pragma once

#include "app/commands/request.hpp"
#include "core/output/reports/report.hpp"

namespace swingmap::commands {

struct Option {
  std::string name;         ///< Without its dashes.
  std::string placeholder;  ///< Empty for a flag.
  std::string help;
  enum class Kind { single, repeatable, positional } kind = Kind::single;
};

/// Finds what the request asks of the scene. It may leave another scene, to go with the report.
using Measure = Report (*)(const Request&, Scene&);

/// An option or a setting, as the window's Measure panel offers it.
struct Row {
  const char* option;
  const char* label;
  const char* tooltip;
  const char* hint = "automatic";  ///< Shown while it is empty.
  /// If it is a sweep: the one to offer for a name.
  std::string (*sweep)(const Scene&, const std::string& name) = nullptr;
};

/// A page of that panel.
struct Page {
  const char* title;
  const char* about;
  std::vector<Row> rows;
  std::vector<Row> folded_rows;
  bool follows_launch = false;  ///< It is of the clicked pendulum, if there is one.
  bool follows_clock = false;   ///< On a map of an event's outcomes, its time is the window's.
  Measure measure = nullptr;    ///< In place of the command's.
};

/// The command line, Python's function and the window's panel all come from this.
struct Command {
  std::string name;
  std::string summary;
  std::string output;  ///< Help for -o; empty if it writes no file.
  std::string examples;
  std::vector<Option> options = {};  ///< Besides those that all commands have.
  /// It throws InputError, Failure or Cancelled. An instrument has `measure` in its place.
  void (*action)(const Request&) = nullptr;
  Measure measure = nullptr;
  std::string fields = {};  ///< Of its table. With them, Python gets a function that returns it.
  std::vector<Page> pages = {};

  [[nodiscard]] bool has_option(std::string_view option) const {
    return std::ranges::count(options, option, &Option::name) > 0;
  }

  [[nodiscard]] bool writes(std::string_view extension) const {
    return output.find(extension) != std::string::npos;
  }

  void run(const Request& request) const;
};

// What several commands share.
inline const Option samples_option{
    "samples", "N", "Rows of a table, or values of a sweep, both ends included (500)"};
inline const Option pixels_option{"pixels", "WxH", "The size of the plot (1280x800)"};
inline const Option fps_option{"fps", "N", "A movie's frames a second (25)"};
inline const Option duration_option{
    "duration", "T", "A movie's length in seconds (the simulated time; 10 between keyframes)"};
inline const Option device_option{
    "device", "N", "The GL device, as swingmap info numbers them from 1 (the first that works)"};
inline constexpr Row time_row{"time", "Time (s)", "Longer is slower and more exact"};
inline constexpr Row skip_row{"skip", "Skip (s)", "Leave out this much while the motion settles"};

/// Those that need no window and no terminal. Each is in a file of its name.
Command render_command(), trace_command(), islands_command(), section_command(), orbit_command(),
    spectrum_command(), shares_command(), fit_command(), modes_command(), bands_command(),
    response_command();

inline std::span<const Command> all_commands() {
  static const std::vector list{render_command(),  trace_command(),   islands_command(),
                                section_command(), orbit_command(),   spectrum_command(),
                                shares_command(),  fit_command(),     modes_command(),
                                bands_command(),   response_command()};
  return list;
}

}  // namespace swingmap::commands
