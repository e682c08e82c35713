#pragma once

#include <optional>

#include "app/ui/map_view.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/window.hpp"

namespace swingmap::ui {

/// The whole window, a frame at a time.
class Explorer {
 public:
  /// With no size, it takes the one that it last had, or else one that suits the screen.
  explicit Explorer(std::optional<glm::ivec2> size = {});

  [[nodiscard]] Window& window() { return window_; }
  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] Controls& controls() { return controls_; }
  [[nodiscard]] bool is_gliding() const { return view_.is_moving(); }
  [[nodiscard]] bool should_close() const { return is_closing_; }

  /// Sleeps until a frame is due, for at most `longest` seconds. Says whether one is.
  bool wait(double longest);
  void frame();
  /// Draws a frame and returns it.
  Image capture();

 private:
  void compose();
  void heed_input(const Input& input);
  void heed_quitting();
  void draw_all(double seconds);

  Window window_;
  Session session_;
  Controls controls_;
  MapView view_;
  Stopwatch since_frame_;
  Stopwatch since_input_;
  int frames_owed_ = 2;
  Point contents_{};
  bool tooltip_owed_ = false;
  bool was_playing_ = false;
  bool was_saving_ = false;
  bool was_typing_ = false;
  bool is_closing_ = false;
};

}  // namespace swingmap::ui
