#include "tests/support/gl_meter.hpp"

#include "core/base/stopwatch.hpp"
#include "tests/support/gl_hook.hpp"

namespace swingmap::testing {
namespace {

double pixel_bytes(GLenum channels, GLenum type, const void* pixels) {
  if (pixels == nullptr) return 0;
  return (channels == GL_RED ? 1 : 4) * (type == GL_UNSIGNED_BYTE ? 1 : 4);
}

auto array_of(double bytes_each) {
  return [bytes_each](GLint, GLsizei count, const void*) { return bytes_each * count; };
}

}  // namespace

template <auto& Slot, class Bytes>
void GlMeter::watch(Bytes bytes_of) {
  hooks_.push_back(std::make_shared<GlHook<Slot>>([this, bytes_of](auto real, auto... arguments) {
    bytes += bytes_of(arguments...);
    const Stopwatch stopwatch;
    if constexpr (std::is_void_v<decltype(real(arguments...))>) {
      real(arguments...);
      driver_seconds += stopwatch.seconds();
    } else {
      const auto result = real(arguments...);
      driver_seconds += stopwatch.seconds();
      return result;
    }
  }));
}

template <auto&... Slots>
void GlMeter::time() {
  (watch<Slots>([](auto... /*arguments*/) { return 0.0; }), ...);
}

GlMeter::GlMeter(bool skips_drawing) {
  if (skips_drawing) {
    const auto skip = [](auto... /*arguments*/) {};
    hooks_ = {std::make_shared<GlHook<glDrawArrays>>(skip),
              std::make_shared<GlHook<glDispatchCompute>>(skip),
              std::make_shared<GlHook<glBlitFramebuffer>>(skip)};
  } else {
    time<glDrawArrays, glDispatchCompute, glBlitFramebuffer>();
  }
  watch<glTexImage2D>([](GLenum, int, int, int width, int height, int, auto... pixels) {
    return pixel_bytes(pixels...) * width * height;
  });
  watch<glTexImage3D>([](GLenum, int, int, int width, int height, int depth, int, auto... pixels) {
    return pixel_bytes(pixels...) * width * height * depth;
  });
  watch<glTexSubImage2D>([](GLenum, int, int, int, int width, int height, auto... pixels) {
    return pixel_bytes(pixels...) * width * height;
  });
  watch<glTexSubImage3D>(
      [](GLenum, int, int, int, int, int width, int height, int depth, auto... pixels) {
        return pixel_bytes(pixels...) * width * height * depth;
      });
  watch<glReadPixels>([](int, int, int width, int height, auto... pixels) {
    return pixel_bytes(pixels...) * width * height;
  });
  watch<glUniform1fv>(array_of(4));
  watch<glUniform1dv>(array_of(8));
  watch<glUniform4fv>(array_of(16));
  watch<glUniform4iv>(array_of(16));
  watch<glUniform1i>([](auto... /*arguments*/) { return 4.0; });
  watch<glUniform4i>([](auto... /*arguments*/) { return 16.0; });
  time<glActiveTexture, glBindFramebuffer, glBindImageTexture, glBindTexture, glBindVertexArray,
       glClientWaitSync, glDeleteSync, glDeleteTextures, glDrawBuffers, glFenceSync,
       glFramebufferTexture, glFramebufferTexture2D, glFramebufferTextureLayer, glGenTextures,
       glGetError, glMemoryBarrier, glTexParameteri, glUseProgram, glViewport>();
}

}  // namespace swingmap::testing
