#pragma once

#include <string>
#include <string_view>

#include "app/commands/console.hpp"

namespace swingmap::cli {

/// Turns Ctrl-C into a request to stop, so that partial files are removed; a second one kills.
void catch_signals();
bool interrupted();
/// Makes a write fail, and not kill, when its reader has gone.
void ignore_broken_pipes();

/// Keeps a standard stream that was closed from becoming the next file to be opened.
/// On Windows, it finds the console.
void open_standard_streams();

/// Writes to standard error. If that fails, the job goes on.
void tell(const std::string& text);
/// The same for the reason that the program ends, or in a box if nobody could read that.
void tell_failure(std::string_view message);

/// Tables go to standard output, and all else to standard error. Progress is a bar on a terminal,
/// and otherwise a plain line now and then.
class Terminal final : public commands::Console {
 public:
  void say(Tone tone, const std::string& message) override;
  Progress progress(const std::string& activity, bool quiet) override;
  void print(std::string_view text) override;
  void flush() override;

 private:
  class Bar;
  void erase_bar();

  bool shows_bar_ = false;
};

}  // namespace swingmap::cli
