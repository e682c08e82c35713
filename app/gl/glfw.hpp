#pragma once

#include <GLFW/glfw3.h>

#include <glm/vec2.hpp>
#include <string>

#include "app/gl/context.hpp"

namespace swingmap::gl {

inline std::string glfw_error() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no reason given";
}

/// A window that is not yet shown, or null. It shares the textures of `main`, if there is one.
inline WindowHandle hidden_window(glm::ivec2 size, const char* title, GLFWwindow* main) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, least_major);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, least_minor);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  WindowHandle window(nullptr, glfwDestroyWindow);
  // Through EGL, a driver that can't report resets refuses the first.
  for (const int robustness : {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) {
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, robustness);
    if (!window) window.reset(glfwCreateWindow(size.x, size.y, title, nullptr, main));
  }
  return window;
}

}  // namespace swingmap::gl
