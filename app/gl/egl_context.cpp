#include <algorithm>
#include <array>
#include <future>
#include <thread>
#include <utility>
#include <vector>

#include "app/gl/context.hpp"
#include "app/gl/egl.hpp"
#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"

namespace swingmap::gl {
namespace {

/// Asks to be told of a reset, and of a purge of memory, as far as the driver can. It may be null.
EGLContext create_context(EGLDisplay display, EGLConfig config) {
  std::vector<EGLint> wishes{EGL_CONTEXT_MAJOR_VERSION,       least_major,
                             EGL_CONTEXT_MINOR_VERSION,       least_minor,
                             EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT};
  const std::size_t needed = wishes.size();
  wishes.insert(wishes.end(),
                {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET,
                 EGL_GENERATE_RESET_ON_VIDEO_MEMORY_PURGE_NV, EGL_TRUE, EGL_NONE});
  for (std::size_t end = wishes.size() - 1;; end -= 2) {
    wishes[end] = EGL_NONE;
    EGLContext context = egl().create_context(display, config, nullptr, wishes.data());
    if (context != nullptr || end == needed) return context;
  }
}

class EglContext final : public Context {
 public:
  EglContext(EGLDisplay display, EGLConfig config) : display_(display), config_(config) {}
  ~EglContext() override { close(); }

  [[nodiscard]] bool open() {
    context_ = create_context(display_, config_);
    return context_ != nullptr &&
           egl().make_current(display_, nullptr, nullptr, context_) == EGL_TRUE;
  }

  void renew() override {
    // A driver may need a few seconds to bring the GPU back.
    for (int tries = 0; tries < 20; ++tries) {
      close();
      if (open()) return;
      std::this_thread::sleep_for(std::chrono::milliseconds(250));
    }
    throw Failure("the GPU was reset, and did not come back. Try again, or use the cpu engine.");
  }

 private:
  // The display stays open: it is shared with any other context on the same device.
  void close() {
    if (context_ == nullptr) return;
    if (egl().get_current_context() == context_)
      egl().make_current(display_, nullptr, nullptr, nullptr);
    egl().destroy_context(display_, std::exchange(context_, nullptr));
  }

  EGLDisplay display_;
  EGLConfig config_;
  EGLContext context_ = nullptr;
};

void require_egl() {
  if (!egl().exists()) {
    throw Failure("the EGL library is missing. On Debian, install libegl1 and libegl-mesa0.");
  }
  static const ThreadOrigin driver;
  if (driver.was_forked()) {
    throw Failure(
        "GL can't run in a process that was forked after it had used GL. Start workers with "
        "multiprocessing.get_context(\"spawn\"), or give them the cpu engine.");
  }
}

bool has_extension(const char* name) {
  const char* const all = egl().query_string(EGL_NO_DISPLAY, EGL_EXTENSIONS);
  return all != nullptr && std::ranges::count(split(all, " "), name) > 0;
}

/// Whatever Mesa has, or null.
EGLDisplay surfaceless_display() {
  if (!has_extension("EGL_EXT_platform_base") || !has_extension("EGL_MESA_platform_surfaceless"))
    return nullptr;
  return egl().get_platform_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
}

/// One for each device, so that a headless card is found.
std::vector<EGLDisplay> device_displays() {
  EGLint count = 0;
  if (has_extension("EGL_EXT_platform_base") && has_extension("EGL_EXT_device_enumeration") &&
      has_extension("EGL_EXT_platform_device")) {
    egl().query_devices(0, nullptr, &count);
  }
  if (count == 0) {
    EGLDisplay only = surfaceless_display();
    return only != nullptr ? std::vector{only} : std::vector<EGLDisplay>();
  }
  std::vector<EGLDeviceEXT> devices(count);
  egl().query_devices(count, devices.data(), &count);
  std::vector<EGLDisplay> displays(count);
  for (EGLint i = 0; i < count; ++i)
    displays[i] = egl().get_platform_display(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
  return displays;
}

std::shared_ptr<Context> open_on(EGLDisplay display) {
  if (display == nullptr || egl().initialize(display, nullptr, nullptr) == EGL_FALSE ||
      egl().bind_api(EGL_OPENGL_API) == EGL_FALSE)
    return nullptr;
  const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                     EGL_OPENGL_BIT, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint configs = 0;
  egl().choose_config(display, wanted.data(), &config, 1, &configs);
  auto owner = std::make_shared<EglContext>(display, config);
  if (!owner->open()) return nullptr;
  load_functions(egl().get_proc_address);
  return owner;
}

}  // namespace

std::shared_ptr<Context> open_headless_context() {
  require_egl();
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
  require_egl();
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
    if (!egl().exists()) return devices;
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
