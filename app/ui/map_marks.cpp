#include "app/ui/map_marks.hpp"

#include <glm/glm.hpp>

#include "app/ui/map_picture.hpp"
#include "core/scene/plane.hpp"

namespace swingmap::ui {
namespace {

/// Far-off places are pulled in, to stay within what a float can draw.
Point on_screen(const Region& camera, Rect rect, const std::array<Big, 2>& point) {
  return rect.at(Point(glm::clamp(camera.share_of(point), -100.0, 100.0)));
}

Point marker_of(const Scene& scene, const Assignments& values, const Region& camera, Rect rect) {
  const auto along = [&](std::size_t axis) {
    const auto own = values.find(scene.axes.at(axis));
    return big(own != values.end() ? own->second : centre_along(scene, axis));
  };
  return on_screen(camera, rect, {along(0), along(1)});
}

void draw_islands(WindowCanvas& canvas, const Session& session, const Region& camera, Rect rect) {
  const bool swapped = session.map.scene().axes[0] != "theta1";
  const glm::dvec2 centre(camera.centre[0].toDouble(), camera.centre[1].toDouble());
  const auto place = [&](const Orbit& orbit) {
    const glm::dvec2 start = swapped ? glm::dvec2(orbit.start.y, orbit.start.x) : orbit.start;
    return rect.at(Point(0.5 + (start - centre) / camera.span * glm::dvec2(1, -1)));
  };
  const std::vector<FoundIsland>& found = session.islands.found();
  std::vector<Point> points;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Island& island = found[i].island;
    const Point middle = place(island.middle());
    const auto pixels = static_cast<float>(island.length / camera.span.x * rect.size().x);
    if (!rect.inset(-pixels - em()).holds(middle) || pixels > 1e6F) continue;
    const Rgba colour = session.islands.chosen == i ? ink::warning : ink::text;
    if (pixels < 0.5F * em()) {
      const float half = (island.far_out ? 2.0F : 1.0F) * canvas.hair();
      canvas.fill({middle - half - canvas.hair(), middle + half + canvas.hair()}, ink::well);
      canvas.fill({middle - half, middle + half}, colour);
      continue;
    }
    points.clear();
    for (const Orbit& orbit : island.orbits) {
      const Point at = place(orbit);
      if (points.empty() || &orbit == &island.orbits.back() ||
          glm::distance(points.back(), at) > 5) {
        points.push_back(at);
      }
    }
    if (island.far_out) canvas.polyline(points, ink::well, 4 * canvas.hair());
    canvas.polyline(points, colour.faded(island.far_out ? 1 : 0.6F),
                    (island.far_out ? 2.0F : 1.0F) * canvas.hair());
  }
}

}  // namespace

void MapMarks::draw(WindowCanvas& canvas, const Session& session, const Region& camera, Rect rect) {
  const Scene& scene = session.map.scene();
  const Navigator& navigator = session.map.navigator;
  if (traced_revision_ != navigator.revision() || traced_region_ != navigator.frame()) {
    traced_revision_ = navigator.revision();
    traced_region_ = navigator.frame();
    overlays_ = trace_overlays(scene, traced_region_);
  }
  const auto [first, last] = place_region(traced_region_, camera, rect);
  if (last.x - first.x < 1e6) draw_overlays(canvas, {first, last}, overlays_);
  draw_islands(canvas, session, camera, rect);

  if (is_on_plane(scene)) draw_source(canvas, source_marker(scene, camera, rect));
  draw_markers(canvas, session,
               [&](const Assignments& values) { return marker_of(scene, values, camera, rect); });
}

void draw_markers(WindowCanvas& canvas, const Session& session,
                  const std::function<Point(const Assignments&)>& place) {
  const std::vector<Pin>& pins = session.map.scene().pins;
  for (std::size_t i = 0; i < pins.size(); ++i) {
    const Point at = place(pins[i].values);
    canvas.disc(at, 0.68F * em(), ink::well);
    canvas.disc(at, 0.58F * em(), pins[i].colour);
    canvas.label(at, {0.5F, 0.5F}, std::to_string(i + 1), ink::well);
  }
  if (session.launch.is_open()) {
    const Point at = place(session.launch.values());
    canvas.ring(at, 0.55F * em(), ink::well, 4 * canvas.hair());
    canvas.ring(at, 0.55F * em(), ink::text, 2 * canvas.hair());
  }
}

Point source_marker(const Scene& scene, const Region& camera, Rect rect) {
  const glm::dvec2 place = source_place(scene);
  return on_screen(camera, rect, {big(place.x), big(place.y)});
}

std::optional<std::size_t> pin_under(const Scene& scene, const Region& camera, Rect rect,
                                     Point mouse) {
  for (std::size_t i = scene.pins.size(); i-- > 0;) {
    if (glm::distance(marker_of(scene, scene.pins[i].values, camera, rect), mouse) < 0.7F * em())
      return i;
  }
  return std::nullopt;
}

}  // namespace swingmap::ui
