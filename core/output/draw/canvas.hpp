#pragma once

#include <array>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <span>
#include <string>

#include "core/scene/look/rgba.hpp"

namespace swingmap {

/// In pixels, y down.
using Point = glm::vec2;

struct Rect {
  Point min{0};
  Point max{0};

  [[nodiscard]] Point size() const { return max - min; }
  [[nodiscard]] Point middle() const { return (min + max) / 2.0F; }
  [[nodiscard]] Point at(Point share) const { return min + share * size(); }
  [[nodiscard]] Rect inset(float margin) const { return {min + margin, max - margin}; }
  [[nodiscard]] bool holds(Point p) const {
    return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y;
  }
  /// One of `counts` equal parts, counted row by row.
  [[nodiscard]] Rect part(int index, glm::ivec2 counts) const {
    const Point place(index % counts.x, index / counts.x);
    return {at(place / Point(counts)), at((place + 1.0F) / Point(counts))};
  }
};

namespace ink {
inline constexpr Rgba paper = rgb(0x14171e);
inline constexpr Rgba well = rgb(0x0e1015);
inline constexpr Rgba grid = rgb(0x272c37);
inline constexpr Rgba dim = rgb(0x939cad);
inline constexpr Rgba text = rgb(0xe4e8ef);
inline constexpr Rgba accent = rgb(0x5cc8ff);
inline constexpr Rgba warning = rgb(0xffb347);
inline constexpr Rgba error = rgb(0xff7b8a);
}  // namespace ink

struct Dots {
  Rgba colour;
  std::vector<Point> places;
};

/// Somewhere to draw. The window and exported images each have one, so that axes, plots and
/// pendulums are drawn by the same code in both.
class Canvas {
 public:
  Canvas() = default;
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  virtual ~Canvas() = default;

  virtual void polyline(std::span<const Point> points, Rgba colour, float width) = 0;
  virtual void disc(Point centre, float radius, Rgba colour) = 0;
  virtual void fill(Rect rect, Rgba colour) = 0;
  /// Squares `side` across, of which those in `area` are wanted.
  virtual void scatter(Rect /*area*/, std::span<const Dots> sets, float side) {
    for (const Dots& dots : sets) {
      for (const Point at : dots.places) fill({at - side / 2, at + side / 2}, dots.colour);
    }
  }
  virtual void clip(Rect rect) = 0;
  virtual void unclip() = 0;
  /// The height of a line of text, by which everything else is scaled.
  [[nodiscard]] virtual float em() const = 0;
  [[nodiscard]] virtual float width_of(const std::string& text) const = 0;

  /// `anchor` is the share of the text's box that lands on `at`: (0.5, 0) hangs it by its middle.
  void label(Point at, Point anchor, const std::string& text, Rgba colour) {
    write(glm::round(at - anchor * Point(width_of(text), em())), text, colour);
  }
  void line(Point from, Point to, Rgba colour, float width) {
    const std::array<Point, 2> ends{from, to};
    polyline(ends, colour, width);
  }
  /// The width of a thin line.
  [[nodiscard]] float hair() const { return glm::max(1.0F, glm::round(em() / 16)); }

 protected:
  virtual void write(Point top_left, const std::string& text, Rgba colour) = 0;
};

}  // namespace swingmap
