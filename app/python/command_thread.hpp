#pragma once

#include <atomic>
#include <future>
#include <mutex>

#include "app/commands/console.hpp"

namespace swingmap::python {

/// Runs a command on a thread of its own, and keeps what it gives. The caller's thread keeps its
/// GL context and its MPFR precision, and waits in Python, where it holds no GIL and feels Ctrl-C.
class CommandThread final : public commands::Console {
 public:
  struct Outcome {
    std::string table;  ///< As CSV.
    std::string fitted_scene;
    double rms = 0;
  };

  explicit CommandThread(std::function<void(Console&)> work);
  ~CommandThread() override { stop(); }

  [[nodiscard]] bool has_ended() const;
  /// It waits for the work to stop.
  void stop();
  /// Those that have not been taken yet.
  std::vector<std::pair<Tone, std::string>> take_messages();
  /// Once it has ended. It throws whatever the work threw.
  [[nodiscard]] const Outcome& outcome() const;

  void say(Tone tone, const std::string& message) override;
  Progress progress(const std::string& activity, bool quiet) override;
  void print(std::string_view text) override { outcome_.table += text; }
  void take_fit(const FitReport& report) override;

 private:
  std::function<void(Console&)> work_;  ///< What it holds is let go on the caller's thread.
  std::atomic<bool> must_stop_ = false;
  std::mutex mutex_;
  std::vector<std::pair<Tone, std::string>> messages_;
  Outcome outcome_;
  std::shared_future<void> done_;
};

}  // namespace swingmap::python
