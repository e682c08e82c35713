#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/output/draw/canvas.hpp"

namespace swingmap {

struct Series {
  std::string name;  ///< Shown in the plot's heading, if not empty.
  Rgba colour;
  std::vector<glm::dvec2> points;  ///< A NaN breaks the line.
  bool dots = false;
  bool marks_end = false;
  bool dashed = false;
};

struct Plot {
  std::string x_title;
  std::string y_title;
  std::vector<Series> series;
  /// Low and high; without one, an axis fits the points.
  std::optional<glm::dvec2> x_range;
  std::optional<glm::dvec2> y_range;
  bool log_y = false;
  /// A vertical line, with a caption.
  std::optional<std::pair<double, std::string>> mark;
  std::vector<glm::dvec2> shaded;    ///< Ranges of y.
  std::vector<std::string> x_names;  ///< If any, the ticks, evenly spaced from end to end.
  bool log_x = false;
  std::vector<std::pair<glm::dvec2, std::string>> notes;  ///< Points, each with a caption.
  bool stands_aside = false;  ///< On a sheet, it goes to the right of the others.
};

/// A `roomy` one has a frame, and a line of its own for the title below it.
void draw_plot(Canvas& canvas, Rect box, const Plot& plot, bool roomy = false);

}  // namespace swingmap
