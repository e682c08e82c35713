#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

struct GLFWwindow;

namespace swingmap::gl {

using WindowHandle = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

/// The float engine and the window need no more; doubles need 4.0 and compute shaders 4.3.
inline constexpr int least_major = 3;
inline constexpr int least_minor = 3;

/// An OpenGL context with nothing to show, current on the thread that made it.
class Context {
 public:
  Context() = default;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  virtual ~Context() = default;

  /// Puts a new context in the place of one that was reset, if that is in its power.
  virtual void renew() {}
};

/// With EGL it needs no display, and prefers a real GPU to a software renderer. Throws Failure.
std::shared_ptr<Context> open_headless_context();
/// On that one of headless_devices(), counting from 1. Throws InputError if there is none such, and
/// Failure if it can't be used.
std::shared_ptr<Context> open_headless_context(std::size_t device);

using AnyFunction = void (*)();
/// Finds the GL functions, once for the process. A context must be current.
void load_functions(AnyFunction (*look_up)(const char*));

struct Device {
  std::string renderer;
  std::string version;
  int version_number = 0;  ///< 430 for 4.3.
  int most_texture_size = 0;
  int most_draw_buffers = 0;
  bool software = false;

  [[nodiscard]] bool has_doubles() const { return version_number >= 400; }
  /// Its driver then spells out each operation in hundreds, and takes minutes to compile a step.
  [[nodiscard]] bool emulates_doubles() const;
  [[nodiscard]] bool has_compute() const { return version_number >= 430; }
};

/// Of the current context.
Device current_device();
/// In the drivers' order, with nothing in the place of one that can't be used.
std::vector<std::optional<Device>> headless_devices();

/// Whether the current context has been lost in a reset of the GPU.
bool was_reset();
/// Throws GpuReset if so.
void check_for_reset();

/// The same, and then throws Failure, or GpuFull, if GL has reported an error.
void check_errors(const char* activity);

}  // namespace swingmap::gl
