#pragma once

#include <string>
#include <string_view>

#include "core/base/progress.hpp"

namespace swingmap {
struct FitReport;
}

namespace swingmap::commands {

/// Whoever a command answers to: a terminal, or a Python program.
class Console {
 public:
  enum class Tone { result, note, warning };

  Console() = default;
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  virtual ~Console() = default;

  /// One line, without its end.
  virtual void say(Tone tone, const std::string& message) = 0;
  /// For one long stage of a job, such as "Rendering". It throws Cancelled once asked to stop.
  virtual Progress progress(const std::string& activity, bool quiet) = 0;
  /// Part of a table whose output is "-". These throw Failure.
  virtual void print(std::string_view text) = 0;
  virtual void flush() {}
  /// A fit's table leaves out its scene and its error.
  virtual void take_fit(const FitReport& /*report*/) {}
};

}  // namespace swingmap::commands
