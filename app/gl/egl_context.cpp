#include <glad/egl.h>

#include <array>
#include <vector>

#include "app/gl/context.hpp"
#include "core/base/error.hpp"

namespace swingmap::gl {
namespace {

class EglContext final : public Context {
 public:
  EglContext(EGLDisplay display, EGLContext context) : display_(display), context_(context) {}
  EglContext(const EglContext&) = delete;
  EglContext& operator=(const EglContext&) = delete;

  // The display stays open: it is shared with any other context on the same device.
  ~EglContext() override {
    if (eglGetCurrentContext() == context_) eglMakeCurrent(display_, nullptr, nullptr, nullptr);
    eglDestroyContext(display_, context_);
  }

 private:
  EGLDisplay display_;
  EGLContext context_;
};

/// Each GPU, so that a headless card is found, then whatever Mesa has.
std::vector<EGLDisplay> candidate_displays() {
  std::vector<EGLDisplay> displays;
  if (GLAD_EGL_EXT_platform_base == 0) return displays;
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (GLAD_EGL_EXT_device_enumeration != 0 && GLAD_EGL_EXT_platform_device != 0) {
    eglQueryDevicesEXT(devices.size(), devices.data(), &count);
  }
  for (EGLint i = 0; i < count; ++i) {
    displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices.at(i), nullptr));
  }
  if (GLAD_EGL_MESA_platform_surfaceless != 0) {
    displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
  }
  return displays;
}

std::shared_ptr<Context> open_on(EGLDisplay display) {
  if (display == nullptr || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return nullptr;
  // Functions past EGL 1.0 can be loaded only once a display is open.
  if (gladLoaderLoadEGL(display) < GLAD_MAKE_VERSION(1, 4)) return nullptr;
  eglBindAPI(EGL_OPENGL_API);
  const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                     EGL_OPENGL_BIT, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint configs = 0;
  eglChooseConfig(display, wanted.data(), &config, 1, &configs);
  const std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION,
                                      least_major,
                                      EGL_CONTEXT_MINOR_VERSION,
                                      least_minor,
                                      EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                      EGL_NONE};
  EGLContext context = eglCreateContext(display, config, nullptr, version.data());
  if (context == nullptr) return nullptr;
  auto owner = std::make_shared<EglContext>(display, context);
  if (eglMakeCurrent(display, nullptr, nullptr, context) == EGL_FALSE) return nullptr;
  load_functions(eglGetProcAddress);
  return owner;
}

}  // namespace

std::shared_ptr<Context> open_headless_context() {
  if (gladLoaderLoadEGL(nullptr) == 0) {
    throw Failure("the EGL library is missing. On Debian, install libegl1 and libegl-mesa0.");
  }
  // Drivers list real GPUs before software renderers.
  for (EGLDisplay display : candidate_displays()) {
    if (auto context = open_on(display)) return context;
  }
  throw Failure(
      "no EGL device offers OpenGL {}.{}. Install your GPU's driver, or on Debian libegl-mesa0 and "
      "libgl1-mesa-dri.",
      least_major, least_minor);
}

}  // namespace swingmap::gl
