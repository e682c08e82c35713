#pragma once

#include <array>
#include <deque>
#include <glm/vec2.hpp>
#include <set>
#include <string>
#include <vector>

struct GLFWwindow;

namespace swingmap::ui {

/// A key that went down or repeated, or a character that was typed; the other member is 0. A letter
/// key is the one that types that letter, wherever it lies, and a letter is a capital only with
/// Shift. In a layout of another alphabet, both are those of the same place on a US keyboard.
struct Keystroke {
  int key = 0;
  int modifiers = 0;
  unsigned character = 0;

  bool operator==(const Keystroke&) const = default;
};

/// Queues the window's events and hands Dear ImGui one press or release a frame. On its own it
/// samples the mouse and keys once a frame, and so misses quick clicks and keystrokes.
class Input {
 public:
  explicit Input(GLFWwindow* window);
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  [[nodiscard]] bool is_pending() const { return !events_.empty(); }
  /// Call just before ImGui::NewFrame().
  void feed_frame(glm::vec2 pixels_per_unit);

  /// Those of this frame.
  std::vector<Keystroke> keystrokes;
  std::vector<std::string> dropped_files;
  bool had_events = false;
  bool had_press = false;  ///< Of a key or a button, or a turn of the wheel.

 private:
  enum class Kind { move, button, wheel, key, character, drop, redraw };
  struct Event {
    Kind kind;
    glm::dvec2 amount{0};
    int code = 0;
    int action = 0;
    int modifiers = 0;
    std::string path;
  };

  static void push(GLFWwindow* window, Event event);
  void apply(const Event& event);

  GLFWwindow* window_;
  std::deque<Event> events_;
  glm::dvec2 cursor_{-1e9};
  std::array<bool, 5> buttons_{};
  std::set<int> keys_down_;
  Keystroke last_key_;
};

}  // namespace swingmap::ui
