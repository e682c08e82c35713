#pragma once

#include <fmt/format.h>

#include <stdexcept>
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

}  // namespace swingmap
