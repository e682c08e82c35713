#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string_view>
#include <utility>

namespace swingmap {

/// The user asked for something that can't be right. The message names the cause and the remedy.
class InputError : public std::runtime_error {
 public:
  template <class... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The request was sound but the machine could not carry it out.
class Failure : public std::runtime_error {
 public:
  template <class... Args>
  explicit Failure(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// The GPU has no room for something that it was asked to hold. Fewer cells may fit.
class GpuFull : public Failure {
 public:
  using Failure::Failure;
};

/// The GPU was reset, or its memory was purged, so all that it held is lost. Let go of that, call
/// Engine::recover(), and compute it again.
class GpuReset : public Failure {
 public:
  using Failure::Failure;
};

/// Returns what `action` does, putting `where` before the message of any InputError.
template <class Action>
auto blaming(std::string_view where, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError("{}: {}", where, error.what());
  }
}

}  // namespace swingmap
