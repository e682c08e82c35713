#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "app/session/job_lane.hpp"
#include "app/ui/input.hpp"
#include "core/scene/look/rgba.hpp"

namespace swingmap::ui {

/// The GLFW window, its GL contexts and Dear ImGui. Everything is laid out in framebuffer pixels,
/// whatever units the system uses for windows.
class Window {
 public:
  /// Throws Failure if there is no display or no usable GL.
  explicit Window(glm::ivec2 size);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  [[nodiscard]] GLFWwindow* handle() const { return main_.get(); }
  [[nodiscard]] Host host();
  [[nodiscard]] Input& input() { return input_; }
  /// As the constructor takes it.
  [[nodiscard]] glm::ivec2 size() const;
  [[nodiscard]] bool is_minimised() const;

  /// Sleeps for up to `seconds`, and says whether anything happened that calls for a frame.
  bool wait(double seconds);
  /// `zoom` is the user's own factor on the size of the interface.
  void begin_frame(float zoom);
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
  using Handle = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;
  /// With a `main` window it makes a hidden one, which shares its textures.
  static Handle create(glm::ivec2 size, GLFWwindow* main);

  Library library_;
  Handle main_;
  std::vector<Handle> hidden_;
  Input input_;
  std::atomic<bool> woken_ = true;
  float scale_ = 0;
};

}  // namespace swingmap::ui
