// macOS and Windows have no EGL, so a hidden window takes the place of egl_context.cpp.

#ifdef __APPLE__
#include <pthread.h>
#endif

#include "app/gl/glfw.hpp"
#include "core/base/error.hpp"

namespace swingmap::gl {
namespace {

class WindowContext final : public Context {
 public:
  WindowContext() { open(); }
  void renew() override { open(); }

 private:
  void open() {
#ifdef __APPLE__
    if (pthread_main_np() == 0)
      throw Failure("macOS gives OpenGL only to a program's main thread.");
    glfwInitHint(GLFW_COCOA_MENUBAR, GLFW_FALSE);  // No icon then appears in the Dock.
#endif
    window_.reset();
    if (glfwInit() == GLFW_TRUE) window_ = hidden_window({1, 1}, "", nullptr);
    if (!window_) {
      throw Failure("nothing here offers OpenGL {}.{} ({}). Install your GPU's driver.",
                    least_major, least_minor, glfw_error());
    }
    glfwMakeContextCurrent(window_.get());
    load_functions(glfwGetProcAddress);
  }

  WindowHandle window_{nullptr, glfwDestroyWindow};
};

}  // namespace

std::shared_ptr<Context> open_headless_context() { return std::make_shared<WindowContext>(); }

std::shared_ptr<Context> open_headless_context(std::size_t device) {
  if (device != 1) throw InputError("there is no device {}; this system offers just one.", device);
  return open_headless_context();
}

std::vector<std::optional<Device>> headless_devices() { return {}; }

}  // namespace swingmap::gl
