#include <glad/egl.h>

#include <array>
#include <future>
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

void load_egl() {
  if (gladLoaderLoadEGL(nullptr) == 0) {
    throw Failure("the EGL library is missing. On Debian, install libegl1 and libegl-mesa0.");
  }
}

/// Whatever Mesa has, or null.
EGLDisplay surfaceless_display() {
  if (GLAD_EGL_EXT_platform_base == 0 || GLAD_EGL_MESA_platform_surfaceless == 0) return nullptr;
  return eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
}

/// One for each device, so that a headless card is found.
std::vector<EGLDisplay> device_displays() {
  EGLint count = 0;
  if (GLAD_EGL_EXT_platform_base != 0 && GLAD_EGL_EXT_device_enumeration != 0 &&
      GLAD_EGL_EXT_platform_device != 0) {
    eglQueryDevicesEXT(0, nullptr, &count);
  }
  if (count == 0) {
    EGLDisplay only = surfaceless_display();
    return only != nullptr ? std::vector{only} : std::vector<EGLDisplay>();
  }
  std::vector<EGLDeviceEXT> devices(count);
  eglQueryDevicesEXT(count, devices.data(), &count);
  std::vector<EGLDisplay> displays(count);
  for (EGLint i = 0; i < count; ++i)
    displays[i] = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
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
  load_egl();
  // Drivers list real GPUs before software renderers.
  std::vector<EGLDisplay> displays = device_displays();
  displays.push_back(surfaceless_display());
  for (EGLDisplay display : displays) {
    if (auto context = open_on(display)) return context;
  }
  throw Failure(
      "no EGL device offers OpenGL {}.{}. Install your GPU's driver, or on Debian libegl-mesa0 and "
      "libgl1-mesa-dri.",
      least_major, least_minor);
}

std::shared_ptr<Context> open_headless_context(std::size_t device) {
  load_egl();
  const std::vector<EGLDisplay> displays = device_displays();
  if (device < 1 || device > displays.size()) {
    throw InputError("there is no device {}; EGL finds {} here.", device, displays.size());
  }
  if (auto context = open_on(displays[device - 1])) return context;
  throw Failure("device {} does not offer OpenGL {}.{}; its driver may be missing.", device,
                least_major, least_minor);
}

std::vector<std::optional<Device>> headless_devices() {
  const auto list = [] {
    std::vector<std::optional<Device>> devices;
    if (gladLoaderLoadEGL(nullptr) == 0) return devices;
    for (EGLDisplay display : device_displays()) {
      const std::shared_ptr<Context> context = open_on(display);
      devices.push_back(context ? std::optional(current_device()) : std::nullopt);
    }
    return devices;
  };
  // On a thread of its own, so that the caller's context stays current.
  return std::async(std::launch::async, list).get();
}

}  // namespace swingmap::gl
