// Takes the place of egl_context.cpp on macOS and Windows.

#include "app/gl/context.hpp"
#include "core/base/error.hpp"

namespace swingmap::gl {

std::shared_ptr<Context> open_headless_context() {
  throw Failure("GL with no window needs EGL, which this system lacks. Use the cpu engine.");
}

std::shared_ptr<Context> open_headless_context(std::size_t /*device*/) {
  return open_headless_context();
}

std::vector<std::optional<Device>> headless_devices() { return {}; }

}  // namespace swingmap::gl
