#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/files.hpp"
#include "core/base/progress.hpp"
#include "core/base/stopwatch.hpp"

namespace swingmap::cli {

/// Turns Ctrl-C into a request to stop, so that partial files are removed; a second one kills.
void catch_signals();
bool interrupted();
/// Makes a write fail, and not kill, when its reader has gone.
void ignore_broken_pipes();

/// Keeps a standard stream that was closed from becoming the next file to be opened.
void hold_standard_streams();

/// These write to standard error. If that fails, the job goes on.
void tell(const std::string& text);
void warn(std::string_view message);
void note(std::string_view message);

/// Progress on standard error: a bar on a terminal, and otherwise a plain line now and then.
class ProgressBar {
 public:
  ProgressBar(std::string activity, bool quiet);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// Throws Cancelled once interrupted.
  void show(double share);
  [[nodiscard]] Progress progress();
  /// Frees its line for a message, until it is next drawn.
  void erase();

 private:
  std::string activity_;
  bool quiet_;
  bool on_terminal_;
  bool drawn_ = false;
  Stopwatch whole_;
  Stopwatch since_shown_;
};

/// A .csv file, or standard output for "-".
class TableOutput {
 public:
  explicit TableOutput(const std::string& name);
  void write(std::string_view text);
  void commit();

 private:
  std::optional<OutputFile> file_;
};

}  // namespace swingmap::cli
