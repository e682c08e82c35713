#pragma once

#include <functional>
#include <string>

#include "app/ui/explorer.hpp"

namespace swingmap::testing {

/// Runs Openbox while it lasts, since with no window manager nothing can be minimised.
class WindowManager {
 public:
  WindowManager();
  ~WindowManager();
  WindowManager(const WindowManager&) = delete;
  WindowManager& operator=(const WindowManager&) = delete;

 private:
  std::string process_;
};

/// The real window, with real X events sent to it by xdotool.
class Driver {
 public:
  /// With a size of 0, the window chooses its own.
  explicit Driver(const Scene& scene, glm::ivec2 size = {1280, 720});

  ui::Explorer explorer;
  Session& session = explorer.session();

  /// Runs frames until `done`; throws after five minutes.
  void until(const std::function<bool()>& done);
  /// Runs frames until the window asks for no more and nothing is being computed.
  void settle();
  /// Reads back the values of the map as it now is.
  [[nodiscard]] Field values();
  /// Runs xdotool, and then frames until its events have been handled.
  void send(const std::string& arguments);
  /// The xdotool words that move to a point of the window.
  [[nodiscard]] static std::string move_to(Point point);
  void click(const std::string& landmark);
  void drag(Point from, Point to);
  void type_into(const std::string& landmark, const std::string& text);
  [[nodiscard]] static Rect map_rect();
};

}  // namespace swingmap::testing
