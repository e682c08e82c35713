#pragma once

#include <string>

#include "core/draw/canvas.hpp"
#include "core/trace/study.hpp"

namespace swingmap {

/// A pendulum to draw or plot. The track is usually the study's own.
struct Swing {
  std::string name;
  Rgba colour;
  const Study* study = nullptr;
  const Track* track = nullptr;
};

/// Where pendulums hang in a box, all at one scale.
class Rig {
 public:
  Rig(Canvas& canvas, Rect box, std::span<const Swing> swings);

  /// The circle that the tip can reach, and the line straight down.
  void draw_guides() const;
  /// The tip's path from one time to another, growing fainter toward the earlier if `fading`.
  void draw_path(const Swing& swing, double from, double to, bool fading) const;
  void draw_arms(const Swing& swing, double time) const;
  /// One of many: thin and faint.
  void draw_ghost(const Swing& swing, double time) const;

 private:
  [[nodiscard]] Point place(glm::dvec2 metres) const {
    return pivot_ + scale_ * Point(metres.x, -metres.y);
  }

  Canvas& canvas_;
  Point pivot_;
  float radius_;
  float scale_ = 1;
};

}  // namespace swingmap
