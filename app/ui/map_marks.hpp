#pragma once

#include <optional>

#include "app/session/session.hpp"
#include "app/ui/window_canvas.hpp"
#include "core/output/draw/overlays.hpp"

namespace swingmap::ui {

/// What is drawn on the map: energy lines, islands, pins and the launched pendulum's marker.
class MapMarks {
 public:
  void draw(WindowCanvas& canvas, const Session& session, const Region& camera, Rect rect);

  /// The island whose marker is at `mouse`.
  [[nodiscard]] std::optional<std::size_t> island_under(const Session& session, Point mouse) const;

  /// The same among Shores::satellites().
  [[nodiscard]] std::optional<std::size_t> satellite_under(const Session& session,
                                                           Point mouse) const;
  /// Whether `box` would cover one of the markers that were last drawn.
  [[nodiscard]] bool are_hidden_by(Rect box) const;

 private:
  void draw_islands(WindowCanvas& canvas, const Session& session, const Region& camera, Rect rect);

  void draw_satellites(WindowCanvas& canvas, const Session& session, const Region& camera,
                       Rect rect);

  std::vector<std::pair<std::size_t, Point>> island_markers_;
  std::vector<std::pair<std::size_t, Point>> satellite_markers_;
  std::vector<Point> pendulum_markers_;
  Overlays overlays_;
  Region traced_region_;
  long traced_revision_ = -1;
};

/// Shows what an export will hold. Dragging a corner keeps its shape, and the opposite corner.
class CropFrame {
 public:
  static void draw(WindowCanvas& canvas, const Session& session, Rect map);
  /// Says whether the mouse is on a corner.
  bool take_hold(const Session& session, Rect map, Point mouse);
  void drag(Session& session, Rect map, Point mouse) const;

 private:
  glm::dvec2 anchor_{0};  ///< In shares of the map.
  glm::dvec2 way_{0};
};

/// The markers of the pins and the launched pendulum, wherever `place` puts their values.
void draw_markers(WindowCanvas& canvas, const Session& session,
                  const std::function<Point(const Assignments&)>& place);
/// An island's number in its disc, as on its card and on the map.
void draw_island_number(WindowCanvas& canvas, Point at, std::size_t index, bool is_chosen);

/// Where the source is, for a scene on the plane.
Point source_marker(const Scene& scene, const Region& camera, Rect rect);

/// The pin whose marker is at `mouse`.
std::optional<std::size_t> pin_under(const Scene& scene, const Region& camera, Rect rect,
                                     Point mouse);

/// A card by the cursor, within `map`: the cell's pendulum swinging, its start and its value now.
void draw_hover_card(Preview& preview, const MapFrame& shown, const CellValues& hovered, Rect map);

}  // namespace swingmap::ui
