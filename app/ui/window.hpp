#pragma once

#include <atomic>
#include <glm/vec4.hpp>
#include <memory>
#include <vector>

#include "app/gl/context.hpp"
#include "app/session/task_queue.hpp"
#include "app/ui/input.hpp"
#include "core/scene/look/rgba.hpp"

namespace swingmap::ui {

/// The GLFW window, its GL contexts and Dear ImGui. Everything is laid out in framebuffer pixels,
/// whatever units the system uses for windows.
class Window {
 public:
  /// It is hidden until show(). Throws Failure if there is no display or no usable GL.
  Window();
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  [[nodiscard]] GLFWwindow* handle() const { return main_.get(); }
  [[nodiscard]] Host host();
  [[nodiscard]] Input& input() { return input_; }
  /// With no size, it takes one that suits the screen.
  void show(std::optional<glm::ivec2> size);
  void set_full_screen(bool full);
  /// As show() takes it, and as it is when not in full screen.
  [[nodiscard]] glm::ivec2 size() const;
  [[nodiscard]] bool is_minimised() const;

  /// Sleeps for up to `seconds`, and says whether anything happened that calls for a frame.
  bool wait(double seconds);
  /// `zoom` is the user's own factor on the size of the interface.
  void begin_frame(float zoom, bool light_theme);
  /// Draws the frame; read_pixels() can then see it, until present().
  static void render();
  [[nodiscard]] static Image read_pixels();
  void present();

 private:
  struct Library {
    Library();
    ~Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    bool uses_wayland = false;
  };
  /// With a `main` window it makes one that shares its textures.
  static gl::WindowHandle create(GLFWwindow* main);
  /// Window units for each of show()'s.
  [[nodiscard]] float unit() const;

  Library library_;
  gl::WindowHandle main_;
  std::vector<gl::WindowHandle> hidden_;
  Input input_;
  std::atomic<bool> woken_ = true;
  float scale_ = 0;
  bool is_light_ = false;
  std::optional<glm::ivec4> windowed_;  ///< In full screen: the place and size to go back to.
};

}  // namespace swingmap::ui
