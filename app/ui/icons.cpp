#include <vector>

#include "app/ui/widgets.hpp"

namespace swingmap::ui {

void draw_icon(WindowCanvas& canvas, Icon icon, Point centre, Rgba colour) {
  // Shapes are on a grid of sixteenths of a line, about the centre.
  const float unit = canvas.em() / 16;
  const auto at = [&](float x, float y) { return glm::round(centre) + unit * Point(x, y); };
  const auto stroke = [&](std::initializer_list<Point> corners) {
    std::vector<Point> points;
    for (const Point corner : corners) points.push_back(at(corner.x, corner.y));
    canvas.polyline(points, colour, 1.6F * unit);
  };
  const auto bar = [&](float x, float width) {
    canvas.fill({at(x, -5), at(x + width, 5)}, colour);
  };
  switch (icon) {
    case Icon::play:
      return canvas.triangle(at(-4, -6), at(6, 0), at(-4, 6), colour);
    case Icon::pause:
      bar(-4, 3);
      return bar(1, 3);
    case Icon::step_back:
      bar(2, 2);
      return canvas.triangle(at(0, 5), at(-6, 0), at(0, -5), colour);
    case Icon::step:
      bar(-4, 2);
      return canvas.triangle(at(0, -5), at(6, 0), at(0, 5), colour);
    case Icon::restart:
      bar(-5, 2);
      return canvas.triangle(at(5, 5), at(-3, 0), at(5, -5), colour);
    case Icon::back:
      return stroke({{2, -5}, {-3, 0}, {2, 5}});
    case Icon::forward:
      return stroke({{-2, -5}, {3, 0}, {-2, 5}});
    case Icon::home:
      canvas.triangle(at(-7, 0), at(0, -6.5F), at(7, 0), colour);
      canvas.fill({at(-4, 0), at(-1, 6)}, colour);
      return canvas.fill({at(1, 0), at(4, 6)}, colour);
    case Icon::plus:
      bar(-1, 2);
      [[fallthrough]];
    case Icon::minus:
      return canvas.fill({at(-5, -1), at(5, 1)}, colour);
    case Icon::camera:
      canvas.fill({at(-3, -6), at(3, -4)}, colour);
      canvas.fill({at(-7, -4), at(7, 5)}, colour);
      return canvas.disc(at(0, 0.5F), 3 * unit, ink::grid);
    case Icon::undo:
    case Icon::redo: {
      const float way = icon == Icon::undo ? 1 : -1;
      stroke({{-2 * way, -6}, {-6 * way, -2}, {-2 * way, 2}});
      return stroke({{-6 * way, -2},
                     {2 * way, -2},
                     {5 * way, -1},
                     {6 * way, 1.5F},
                     {5 * way, 4},
                     {2 * way, 5},
                     {0, 5}});
    }
    case Icon::settings:
      for (const Point knob : {Point(-2, -4), Point(3, 0), Point(-1, 4)}) {
        canvas.fill({at(-6, knob.y - 0.5F), at(6, knob.y + 0.5F)}, colour);
        canvas.disc(at(knob.x, knob.y), 1.9F * unit, colour);
      }
      return;
    case Icon::expand:
      for (const Point way : {Point(1, 1), Point(1, -1), Point(-1, 1), Point(-1, -1)})
        stroke({way * Point(2, 5), way * Point(5.5F, 5), way * Point(5.5F, 1.5F)});
      return;
    case Icon::cross:
      stroke({{-4, -4}, {4, 4}});
      return stroke({{-4, 4}, {4, -4}});
  }
}

}  // namespace swingmap::ui
