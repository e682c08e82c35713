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

inline void ignore_progress(double /*share*/) {}

/// Reports a stage that covers `from` to `to` of the whole job.
inline Progress stage_of(Progress whole, double from, double to) {
  return [whole = std::move(whole), from, to](double share) { whole(from + (to - from) * share); };
}

}  // namespace swingmap
