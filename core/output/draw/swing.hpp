#pragma once

#include <string>

#include "core/compute/studies/study.hpp"
#include "core/output/draw/canvas.hpp"

namespace swingmap {

/// A pendulum to draw or plot. The track is usually the study's own.
struct Swing {
  std::string name;
  Rgba colour;
  const Study* study = nullptr;
  const Track* track = nullptr;
  bool colours_arms = false;  ///< Each by arm_colour(), as in its plots.
};

/// Tells one pendulum's arms apart in a plot.
inline Rgba arm_colour(std::size_t arm) {
  return std::array{ink::accent, ink::warning, rgb(0x7ee08a)}.at(arm);
}

/// The mark of what the space model is pulled toward.
void draw_source(Canvas& canvas, Point at);

/// Where pendulums hang in a box, all at one scale.
class Rig {
 public:
  Rig(Canvas& canvas, Rect box, std::span<const Swing> swings);

  /// The circle that the tip can reach, the support, and the line straight down.
  void draw_guides() const;
  /// The tip's path from one time to another, growing fainter toward the earlier if `fading`.
  void draw_path(const Swing& swing, double from, double to, bool fading) const;
  void draw_arms(const Swing& swing, double time) const;
  /// One of many: thin and faint.
  void draw_ghost(const Swing& swing, double time) const;
  /// The pivot, and then the end of each arm.
  [[nodiscard]] std::vector<Point> joints(const Swing& swing, double time) const;
  /// In metres from the pivot, y up.
  [[nodiscard]] glm::dvec2 metres_at(Point point) const {
    return (point - pivot_) / scale_ * Point(1, -1);
  }

 private:
  [[nodiscard]] Point place(glm::dvec2 metres) const {
    return pivot_ + scale_ * Point(metres.x, -metres.y);
  }

  Canvas& canvas_;
  Point pivot_;
  float radius_;
  float scale_ = 1;
  bool has_source_ = false;
};

}  // namespace swingmap
