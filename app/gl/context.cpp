#include "app/gl/context.hpp"

#include <mutex>

#include <algorithm>
#include <array>
#include "app/gl/functions.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace swingmap::gl {
namespace {

int integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

std::string text(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

}  // namespace

void load_functions(AnyFunction (*look_up)(const char*)) {
  static std::once_flag loaded;
  std::call_once(loaded, load_from, look_up);
  if (GLAD_GL_VERSION_3_3 == 0) {
    throw Failure("the driver lacks the functions of OpenGL {}.{}.", least_major, least_minor);
  }
}

// No GL query tells. Intel's 11th and 12th generations have no hardware for doubles, nor has
// Apple's.
bool Device::emulates_doubles() const {
  // Mesa adds Intel's code names, and Intel's own driver gives only the names on the box.
  constexpr std::array names{"(ICL", "(EHL",       "(JSL",      "(TGL",           "(RKL",
                             "(ADL", "(RPL",       "(DG1",      "(SG1",           "(DG2",
                             "(ATS", "Iris(R) Xe", "Arc(TM) A", "UHD Graphics 7", "Apple M"};
  return std::ranges::any_of(
      names, [&](const char* name) { return renderer.find(name) != std::string::npos; });
}

Device current_device() {
  Device device{text(GL_RENDERER), text(GL_VERSION),
                100 * integer(GL_MAJOR_VERSION) + 10 * integer(GL_MINOR_VERSION),
                integer(GL_MAX_TEXTURE_SIZE), integer(GL_MAX_DRAW_BUFFERS)};
  for (const char* name : {"llvmpipe", "softpipe", "swiftshader", "software"})
    device.software |= lower_case(device.renderer).find(name) != std::string::npos;
  return device;
}

bool was_reset() {
  const auto status =
      GLAD_GL_KHR_robustness != 0 ? glGetGraphicsResetStatus : glGetGraphicsResetStatusARB;
  return status != nullptr && status() != GL_NO_ERROR;
}

void check_for_reset() {
  if (was_reset()) throw GpuReset("the GPU was reset. Try again, or use the cpu engine.");
}

void check_errors(const char* activity) {
  check_for_reset();
  const GLenum error = glGetError();
  // The status may be back to normal by now, but the context stays lost.
  if (error == GL_CONTEXT_LOST)
    throw GpuReset("the GPU was reset while {}. Try again, or use the cpu engine.", activity);
  if (error == GL_OUT_OF_MEMORY) {
    throw GpuFull("the GPU ran out of memory while {}. Lower the size, or use the cpu engine.",
                  activity);
  }
  if (error != GL_NO_ERROR) {
    throw Failure("OpenGL error {:#x} while {}. Use the cpu engine.", error, activity);
  }
}

}  // namespace swingmap::gl
