#pragma once

#include <exception>
#include <functional>

namespace swingmap {

/// Told the finished share of a long job, 0 to 1, many times a second. It may throw Cancelled.
using Progress = std::function<void(double)>;

class Cancelled : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// While one of these lives, its thread's work can be stopped between reports of progress too. So
/// can the work that it hands to in_parallel().
class StopSignal {
 public:
  /// `is_raised` is called often, and from any thread.
  explicit StopSignal(std::function<bool()> is_raised);
  ~StopSignal();
  StopSignal(const StopSignal&) = delete;
  StopSignal& operator=(const StopSignal&) = delete;

  /// The calling thread's, for another thread to take on.
  static std::function<bool()> current();

 private:
  std::function<bool()> is_raised_;
  const std::function<bool()>* before_;
};

/// Throws Cancelled if the calling thread's StopSignal is raised. Long loops call it.
void stop_if_asked();

inline void ignore_progress(double /*share*/) {}

/// Reports a stage that covers `from` to `to` of the whole job.
inline Progress stage_of(Progress whole, double from, double to) {
  return [whole = std::move(whole), from, to](double share) { whole(from + (to - from) * share); };
}

}  // namespace swingmap
