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
  return arm < 3 ? std::array{ink::accent, ink::warning, rgb(0x7ee08a)}.at(arm)
                 : pin_colour(4 + (arm - 3) % 6);
}

/// The mark of what the space model is pulled toward.
void draw_source(Canvas& canvas, Point at);
/// It reaches `half` each way along `across`, and is hatched on its `outward` side.
void draw_wall(Canvas& canvas, Point at, Point across, Point outward, float half);

/// Where pendulums hang in a box, all at one scale. A typed system is drawn by its Sketch.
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
  /// The pivot, and then the end of each arm; for a typed system, just what leaves trails.
  [[nodiscard]] std::vector<Point> joints(const Swing& swing, double time) const;
  /// In metres from the pivot, y up.
  [[nodiscard]] glm::dvec2 metres_at(Point point) const {
    return middle_ + glm::dvec2(point - pivot_) / scale_ * glm::dvec2(1, -1);
  }

 private:
  [[nodiscard]] Point place(glm::dvec2 metres) const;
  void fit_sketches(std::span<const Swing> swings);
  void draw_portrait_axes() const;
  void draw_spring(Point from, Point to, Rgba colour) const;
  void draw_sketch(const Swing& swing, double time) const;
  /// The size of a joint.
  [[nodiscard]] float unit() const { return std::clamp(radius_ / 55, 1.0F, 4 * canvas_.hair()); }

  Canvas& canvas_;
  Rect box_;
  Point pivot_;
  float radius_;
  glm::dvec2 scale_{1};
  glm::dvec2 middle_{0};  ///< What lies at `pivot_`.
  bool is_sketch_ = false;
  std::optional<std::array<std::string, 2>> portrait_labels_;
  bool has_source_ = false;
};

}  // namespace swingmap
