#pragma once

#include <pybind11/pybind11.h>

#include <atomic>
#include <mutex>

#include "app/commands/request.hpp"

namespace swingmap::python {

/// Runs a command on a thread of its own, and keeps what it gives. The caller's thread keeps its
/// GL context and its MPFR precision, and stays free to notice Ctrl-C.
class Job final : public commands::Console {
 public:
  /// `listener` is called with each message's tone and text, on the caller's thread.
  explicit Job(pybind11::function listener) : listener_(std::move(listener)) {}

  /// It is called with the GIL, and waits without it. Whatever `work`, the listener or a signal's
  /// handler throws, it throws, once the work has stopped.
  void run(const std::function<void()>& work);

  void say(Tone tone, const std::string& message) override;
  Progress progress(const std::string& activity, bool quiet) override;
  void print(std::string_view text) override { table += text; }
  void take_fit(const FitReport& report) override;

  std::string table;  ///< As CSV.
  std::string fitted_scene;
  double rms = 0;

 private:
  void deliver();

  pybind11::function listener_;
  std::atomic<bool> must_stop_ = false;
  std::mutex mutex_;
  std::vector<std::pair<Tone, std::string>> unsaid_;
};

/// A message may quote a file's name or bytes that are not UTF-8.
pybind11::str text_of(std::string_view message);

}  // namespace swingmap::python
