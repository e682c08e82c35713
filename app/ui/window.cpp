#include "app/ui/window.hpp"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include "app/gl/functions.hpp"
#include "app/gl/gl_engine.hpp"
#include "app/gl/glfw.hpp"
#include "app/ui/theme.hpp"
#include "core/base/error.hpp"

namespace swingmap::ui {
namespace {

/// The interface is never scaled up so far that less than this fits.
constexpr glm::vec2 least_room(1000, 620);

constexpr glm::ivec2 least_size(800, 500);
#ifdef __APPLE__
constexpr bool is_macos = true;
#else
constexpr bool is_macos = false;
#endif
constexpr const char* glsl_version = "#version 330 core";

/// Wayland's desktops find the name and icon of swingmap.desktop by this. GLFW 3.3 rejects the
/// hint, but the library that is loaded may be newer than its header.
void hint_app_id() {
  constexpr int wayland_app_id = 0x00026001;
  glfwWindowHintString(wayland_app_id, "swingmap");
  glfwGetError(nullptr);
}

/// GLFW 3.3 can't name its platform, but only Wayland keeps a window's position secret.
bool is_on_wayland(GLFWwindow* window) {
  glfwGetError(nullptr);
  glfwGetWindowPos(window, nullptr, nullptr);
  return glfwGetError(nullptr) != GLFW_NO_ERROR;
}

/// The one under the middle of the window.
GLFWmonitor* monitor_under(glm::ivec4 window) {
  int count = 0;
  GLFWmonitor** const monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    glm::ivec4 area;
    glfwGetMonitorWorkarea(monitor, &area.x, &area.y, &area.z, &area.w);
    const Rect rect{{area.x, area.y}, {area.x + area.z, area.y + area.w}};
    if (rect.holds({window.x + window.z / 2, window.y + window.w / 2})) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

/// A hidden window's context, for a thread of its own.
class BorrowedContext final : public gl::Context {
 public:
  explicit BorrowedContext(GLFWwindow* window) { glfwMakeContextCurrent(window); }
  ~BorrowedContext() override { glfwMakeContextCurrent(nullptr); }
};

}  // namespace

Window::Library::Library() {
  if (glfwInit() == GLFW_FALSE) {
    throw Failure("can't open a window ({}). With no display, use: swingmap render -o map.png",
                  gl::glfw_error());
  }
  hint_app_id();
}

// On Wayland, GLFW 3.4 unloads EGL and libdecor before it disconnects, and crashes if an event of
// theirs is still queued. The connection is left for the process's exit to close.
Window::Library::~Library() {
  if (!uses_wayland) glfwTerminate();
}

gl::WindowHandle Window::create(GLFWwindow* main) {
  auto window = main == nullptr ? gl::hidden_window(least_size, "swingmap", nullptr)
                                : gl::hidden_window({1, 1}, "", main);
  if (!window) {
    throw Failure(
        "no usable OpenGL {}.{} ({}). Install your GPU's driver, or on Debian libgl1-mesa-dri. "
        "swingmap render works without it.",
        gl::least_major, gl::least_minor, gl::glfw_error());
  }
  return window;
}

Window::Window() : main_(create(nullptr)), input_(main_.get()) {
  glfwSetWindowSizeLimits(handle(), least_size.x, least_size.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(handle());
  gl::load_functions(glfwGetProcAddress);
  library_.uses_wayland = is_on_wayland(handle());
  // Wayland gives a window that is out of sight no refresh to wait for, and never tears.
  glfwSwapInterval(library_.uses_wayland ? 0 : 1);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigInputTextCursorBlink = false;  // Blinking would keep an idle window drawing.
  ImGui::GetIO().ConfigWindowsMoveFromTitleBarOnly = true;
  ImGui_ImplGlfw_InitForOpenGL(handle(), false);
  ImGui_ImplOpenGL3_Init(glsl_version);
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

Host Window::host() {
  const auto gl_for_a_thread = [this]() -> GlOpener {
    GLFWwindow* const hidden = hidden_.emplace_back(create(handle())).get();
    return [hidden] { return gl::offer_engines(std::make_shared<BorrowedContext>(hidden)); };
  };
  return {gl_for_a_thread, [this] {
            if (!woken_.exchange(true)) glfwPostEmptyEvent();
          }};
}

float Window::unit() const {
  // On Wayland and macOS, a window's size is in units that are scaled already.
  float scale = 1;
  if (!library_.uses_wayland && !is_macos) glfwGetWindowContentScale(handle(), &scale, nullptr);
  return scale;
}

void Window::show(std::optional<glm::ivec2> size) {
  // A small screen is filled, and a larger one keeps some room.
  constexpr glm::vec2 usual(1280, 720);
  glm::ivec2 room(0);
  if (GLFWmonitor* const monitor = glfwGetPrimaryMonitor())
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
  const glm::vec2 screen = room.x > 0 ? glm::vec2(room) / unit() : glm::vec2(size.value_or(usual));
  glm::vec2 suited = glm::max(usual, 0.82F * screen);
  suited.x = std::min(suited.x, 1.8F * suited.y);
  const glm::ivec2 units(
      glm::max(glm::min(size ? glm::vec2(*size) : suited, screen), glm::vec2(least_size)) * unit());
  glfwSetWindowSize(handle(), units.x, units.y);
  glfwShowWindow(handle());
}

void Window::set_full_screen(bool full) {
  if (full == windowed_.has_value()) return;
  if (const std::optional<glm::ivec4> was = std::exchange(windowed_, std::nullopt))
    return glfwSetWindowMonitor(handle(), nullptr, was->x, was->y, was->z, was->w, GLFW_DONT_CARE);
  glm::ivec4& place = windowed_.emplace(0);
  glfwGetWindowPos(handle(), &place.x, &place.y);
  glfwGetWindowSize(handle(), &place.z, &place.w);
  GLFWmonitor* const monitor = monitor_under(place);
  const GLFWvidmode* const mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  if (mode == nullptr) return;
  // A teacher may work on another screen meanwhile.
  glfwSetWindowAttrib(handle(), GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

glm::ivec2 Window::size() const {
  glm::ivec2 units;
  glfwGetWindowSize(handle(), &units.x, &units.y);
  return glm::round(glm::vec2(windowed_ ? glm::ivec2(windowed_->z, windowed_->w) : units) / unit());
}

bool Window::is_minimised() const { return glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) != 0; }

bool Window::wait(double seconds) {
  if (seconds > 0 && !woken_ && !input_.is_pending()) {
    glfwWaitEventsTimeout(seconds);
  } else {
    glfwPollEvents();
  }
  return woken_.exchange(false) || input_.is_pending();
}

void Window::begin_frame(float zoom, bool light_theme) {
  glm::ivec2 pixels;
  glm::ivec2 units;
  float system_scale = 1;
  glfwGetFramebufferSize(handle(), &pixels.x, &pixels.y);
  glfwGetWindowSize(handle(), &units.x, &units.y);
  glfwGetWindowContentScale(handle(), &system_scale, nullptr);
  const glm::vec2 room = glm::vec2(pixels) / least_room;
  // A 4K screen whose system was never told so would get unreadably small text.
  const float wanted = zoom * std::max(system_scale, pixels.y >= 1800 ? 1.5F : 1.0F);
  const float scale = std::max(0.75F, std::floor(8 * std::min({wanted, room.x, room.y})) / 8);
  if (scale != scale_ || light_theme != is_light_) {
    scale_ = scale;
    is_light_ = light_theme;
    // Destroying only its objects leaves 1.86 believing that its new buffers have the old sizes.
    ImGui_ImplOpenGL3_Shutdown();
    apply_theme(scale, light_theme);
    ImGui_ImplOpenGL3_Init(glsl_version);
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::GetIO().DisplaySize = {static_cast<float>(pixels.x), static_cast<float>(pixels.y)};
  ImGui::GetIO().DisplayFramebufferScale = {1, 1};
  input_.feed_frame(glm::vec2(pixels) / glm::vec2(glm::max(units, 1)));
  ImGui::NewFrame();
}

void Window::render() {
  ImGui::Render();
  const ImVec4 paper = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  glClearColor(paper.x, paper.y, paper.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

Image Window::read_pixels() {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  Image image(static_cast<int>(size.x), static_cast<int>(size.y));
  glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  for (int y = 0; y < image.height / 2; ++y) {
    std::swap_ranges(&image.at(0, y), &image.at(0, y + 1), &image.at(0, image.height - 1 - y));
  }
  return image;
}

void Window::present() { glfwSwapBuffers(handle()); }

}  // namespace swingmap::ui
