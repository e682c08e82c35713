#pragma once

#include <atomic>
#include <initializer_list>
#include <string>
#include <utility>

#include "app/gl/functions.hpp"

namespace swingmap::gl {

/// Owns one GL object. Its context must be current when it is made and when it goes.
template <class Kind>
class Handle {
 public:
  /// In every context, so that a test can see a leak.
  static inline std::atomic<long> alive = 0;

  Handle() : name_(Kind::create()) { ++alive; }
  Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Handle() {
    if (name_ == 0) return;
    Kind::destroy(name_);
    --alive;
  }

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_;
};

/// For objects with a glGen… and a glDelete… function, which glad keeps in variables.
template <auto& Generate, auto& Delete>
struct Generated {
  static GLuint create() {
    GLuint name = 0;
    Generate(1, &name);
    return name;
  }
  static void destroy(GLuint name) { Delete(1, &name); }
};

struct ProgramKind {
  static GLuint create() { return glCreateProgram(); }
  static void destroy(GLuint name) { glDeleteProgram(name); }
};

using Texture = Handle<Generated<glGenTextures, glDeleteTextures>>;
using Framebuffer = Handle<Generated<glGenFramebuffers, glDeleteFramebuffers>>;
using VertexArray = Handle<Generated<glGenVertexArrays, glDeleteVertexArrays>>;
using Program = Handle<ProgramKind>;

/// A point in the current context's commands, which any context that shares with it can wait for.
class Fence {
 public:
  Fence() : sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) {}
  Fence(const Fence&) = delete;
  Fence& operator=(const Fence&) = delete;
  ~Fence() { glDeleteSync(sync_); }

  /// Waits up to so many nanoseconds. A lost context has passed every fence.
  [[nodiscard]] bool has_passed(GLuint64 patience = 0) const {
    return glClientWaitSync(sync_, GL_SYNC_FLUSH_COMMANDS_BIT, patience) != GL_TIMEOUT_EXPIRED;
  }

 private:
  GLsync sync_;
};

/// Compiles each (shader type, source) and links them. Throws Failure with the driver's log.
Program link_program(std::initializer_list<std::pair<GLenum, std::string>> stages);

}  // namespace swingmap::gl
