#pragma once

#include "core/output/draw/canvas.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

/// A chain as masses, springs and dampers: in a row, hanging, over a pulley, or as wagons.
/// Displacements are drawn to a scale that suits the motion that the plan starts.
class ChainDrawing {
 public:
  explicit ChainDrawing(const Plan& plan);

  /// `state` is x1, v1, x2, v2, …
  void draw(Canvas& canvas, Rect box, std::span<const double> state, double time) const;
  [[nodiscard]] std::optional<std::size_t> mass_at(Rect box, std::span<const double> state,
                                                   Point point) const;
  /// The displacement that a drag of `pixels` stands for, within what there is room to draw.
  [[nodiscard]] double metres_in(Rect box, Point pixels) const;
  [[nodiscard]] bool hangs() const { return hangs_; }

 private:
  struct Frame;
  [[nodiscard]] Frame frame_in(Rect box) const;
  /// The same, moved and shrunk as far as it takes to keep every mass in sight.
  [[nodiscard]] Frame frame_about(Rect box, std::span<const double> state) const;
  static void draw_rail(Canvas& canvas, const Frame& frame, Rect box);
  void draw_link(Canvas& canvas, const Frame& frame, std::size_t index, Point from, Point to) const;
  void draw_mass(Canvas& canvas, const Frame& frame, std::size_t index, Point at) const;
  void draw_pulley(Canvas& canvas, const Frame& frame, Point mass, double displacement) const;

  Values values_;
  Coupling coupling_;
  std::vector<double> masses_;
  std::vector<double> springs_;
  std::vector<double> dampers_;
  bool hangs_;
  bool has_pulley_;
  double swing_ = 0;  ///< The largest displacement expected, in metres.
};

}  // namespace swingmap
