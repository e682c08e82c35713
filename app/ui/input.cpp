#include "app/ui/input.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>

#include <algorithm>
#include <cctype>
#include <tuple>

namespace swingmap::ui {
namespace {

/// Where the alphabets that are not Latin begin, with Greek.
constexpr unsigned first_foreign_letter = 0x370;

int key_by_layout(int key) {
  const char* const name =
      key >= GLFW_KEY_APOSTROPHE && key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, 0) : nullptr;
  if (name == nullptr) return key;
  const auto first = static_cast<unsigned char>(name[0]);
  // GLFW's codes for printable keys are their ASCII capitals.
  return first < 0x80 ? std::toupper(first) : key;
}

unsigned character_for_shortcuts(unsigned character, Keystroke key) {
  if (character >= first_foreign_letter && key.key > 0 && key.key < 0x80) character = key.key;
  if (character >= 0x80) return character;
  const int letter = static_cast<int>(character);
  return (key.modifiers & GLFW_MOD_SHIFT) != 0 ? std::toupper(letter) : std::tolower(letter);
}

}  // namespace

Input::Input(GLFWwindow* window) : window_(window) {
  glfwSetWindowUserPointer(window, this);
  glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
    push(w, {Kind::move, {x, y}});
  });
  glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
    const bool dragging =
        glfwGetMouseButton(w, 0) + glfwGetMouseButton(w, 1) + glfwGetMouseButton(w, 2) > 0;
    if (entered == 0 && !dragging) push(w, {Kind::move, glm::dvec2(-1e9)});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int modifiers) {
    push(w, {Kind::button, {}, button, action, modifiers});
  });
  glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) {
    push(w, {Kind::wheel, {x, y}});
  });
  glfwSetKeyCallback(window,
                     [](GLFWwindow* w, int key, int /*scancode*/, int action, int modifiers) {
                       push(w, {Kind::key, {}, key, action, modifiers});
                     });
  glfwSetCharCallback(window, [](GLFWwindow* w, unsigned code) {
    push(w, {Kind::character, {}, static_cast<int>(code)});
  });
  glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
    if (count > 0) push(w, {Kind::drop, {}, 0, 0, 0, paths[0]});
  });
  glfwSetWindowRefreshCallback(window, [](GLFWwindow* w) { push(w, {Kind::redraw}); });
  glfwSetWindowCloseCallback(window, [](GLFWwindow* w) { push(w, {Kind::redraw}); });
  glfwSetFramebufferSizeCallback(window, [](GLFWwindow* w, int, int) { push(w, {Kind::redraw}); });
  glfwSetWindowContentScaleCallback(window,
                                    [](GLFWwindow* w, float, float) { push(w, {Kind::redraw}); });
}

void Input::push(GLFWwindow* window, Event event) {
  static_cast<Input*>(glfwGetWindowUserPointer(window))->events_.push_back(std::move(event));
}

void Input::feed_frame(glm::vec2 pixels_per_unit) {
  keystrokes.clear();
  dropped_files.clear();
  had_events = is_pending();
  had_press = false;
  bool moved = false;
  bool typed = false;
  while (!events_.empty()) {
    const Event event = events_.front();
    const bool is_edit_key = event.kind == Kind::key && event.code >= GLFW_KEY_ESCAPE;
    // A click lands on what was under the mouse a frame earlier, and Enter must follow the text.
    if ((event.kind == Kind::button && moved) || (is_edit_key && typed)) break;
    events_.pop_front();
    apply(event);
    had_press = had_press || event.kind == Kind::wheel || event.kind == Kind::drop ||
                event.action == GLFW_PRESS;
    moved = moved || event.kind == Kind::move;
    typed = typed || event.kind == Kind::character;
    const bool is_chord = event.kind == Kind::key && (event.modifiers & ~GLFW_MOD_SHIFT) != 0;
    if (event.kind == Kind::button || ((is_edit_key || is_chord) && event.action == GLFW_PRESS))
      break;
  }
  ImGuiIO& io = ImGui::GetIO();
  const glm::vec2 mouse = glm::vec2(cursor_) * pixels_per_unit;
#if IMGUI_VERSION_NUM < 18900
  io.MousePos = {mouse.x, mouse.y};
  std::ranges::copy(buttons_, io.MouseDown);
#else
  // These follow, and so overrule, what the back end polled: it sees the present, not our queue.
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(mouse.x, mouse.y);
  for (int button = 0; button < std::ssize(buttons_); ++button)
    io.AddMouseButtonEvent(button, buttons_.at(button));
  for (const auto& [modifier, left, right] :
       {std::tuple(ImGuiMod_Ctrl, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL),
        {ImGuiMod_Shift, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT},
        {ImGuiMod_Alt, GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT},
        {ImGuiMod_Super, GLFW_KEY_LEFT_SUPER, GLFW_KEY_RIGHT_SUPER}}) {
    io.AddKeyEvent(modifier, keys_down_.contains(left) || keys_down_.contains(right));
  }
#endif
}

void Input::apply(const Event& event) {
  switch (event.kind) {
    case Kind::move:
      cursor_ = event.amount;
      break;
    case Kind::button:
      if (event.code < std::ssize(buttons_)) buttons_.at(event.code) = event.action == GLFW_PRESS;
      break;
    case Kind::wheel:
      ImGui_ImplGlfw_ScrollCallback(window_, event.amount.x, event.amount.y);
      break;
    case Kind::key:
      last_key_ = {key_by_layout(event.code), event.modifiers, 0};
      // Later versions look up the layout themselves.
      ImGui_ImplGlfw_KeyCallback(window_, IMGUI_VERSION_NUM < 18700 ? last_key_.key : event.code, 0,
                                 event.action, event.modifiers);
      if (event.action == GLFW_PRESS) keys_down_.insert(event.code);
      if (event.action == GLFW_RELEASE) keys_down_.erase(event.code);
      if (event.action != GLFW_RELEASE) keystrokes.push_back(last_key_);
      break;
    case Kind::character:
      ImGui_ImplGlfw_CharCallback(window_, static_cast<unsigned>(event.code));
      keystrokes.push_back({0, 0, character_for_shortcuts(event.code, last_key_)});
      break;
    case Kind::drop:
      dropped_files.push_back(event.path);
      break;
    case Kind::redraw:
      break;
  }
}

}  // namespace swingmap::ui
