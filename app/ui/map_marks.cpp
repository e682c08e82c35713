#include "app/ui/map_marks.hpp"

#include <glm/glm.hpp>

#include "app/ui/map_picture.hpp"
#include "app/ui/widgets.hpp"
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

Point place_of_angles(const Scene& scene, glm::dvec2 start, const Region& camera, Rect rect) {
  if (scene.axes != angle_axes(*scene.model)) std::swap(start.x, start.y);
  const glm::dvec2 offset =
      start - glm::dvec2(camera.centre[0].to_double(), camera.centre[1].to_double());
  return rect.at(Point(glm::clamp(camera.share_of_offset(offset), -100.0, 100.0)));
}

std::optional<std::size_t> marker_under(std::span<const std::pair<std::size_t, Point>> markers,
                                        std::size_t count, Point mouse) {
  for (const auto& [index, at] : markers) {
    if (glm::distance(at, mouse) < 0.85F * em() && index < count) return index;
  }
  return std::nullopt;
}

/// Each orbit is thinned, if together they have more dots than a frame can afford.
void draw_orbits(WindowCanvas& canvas, const Session& session, const Region& camera, Rect rect) {
  constexpr std::size_t most_dots = 24'000;
  const std::deque<Series>& orbits = session.slice_orbits.orbits();
  const glm::dvec2 centre(camera.centre[0].to_double(), camera.centre[1].to_double());
  const glm::bvec2 wraps(session.map.scene().axis(0).is_angle(),
                         session.map.scene().axis(1).is_angle());
  std::vector<Dots> shadows;
  std::vector<Dots> sets;
  for (const Series& orbit : orbits) {
    Dots& dots = sets.emplace_back(Dots{orbit.colour, {}});
    for (std::size_t i = 0;
         i < orbit.points.size() && dots.places.size() < most_dots / orbits.size(); ++i) {
      glm::dvec2 offset = orbit.points[i] - centre;
      offset = glm::mix(offset, glm::dvec2(wrapped(offset.x), wrapped(offset.y)), wraps);
      if (const Point at = rect.at(Point(camera.share_of_offset(offset))); rect.holds(at))
        dots.places.push_back(glm::round(at));
    }
    shadows.push_back({ink::well.faded(0.7F), dots.places});
  }
  canvas.scatter(rect, shadows, 4 * canvas.hair());
  canvas.scatter(rect, sets, 2 * canvas.hair());
}

}  // namespace

void draw_island_number(WindowCanvas& canvas, Point at, std::size_t index, bool is_chosen) {
  const float radius = (index < 99 ? 0.72F : 0.95F) * em();
  canvas.disc(at, radius + canvas.hair(), ink::well);
  canvas.disc(at, radius, is_chosen ? ink::warning : ink::text);
  canvas.label(at, {0.5F, 0.5F}, std::to_string(index + 1), ink::well);
}

// Earlier islands take their room first, so zooming in brings out the smaller ones. An island out
// of sight is marked where an image of it lies.
void MapMarks::draw_islands(WindowCanvas& canvas, const Session& session, const Region& camera,
                            Rect rect) {
  constexpr std::size_t most_markers = 16;
  const auto place = [&](glm::dvec2 start) {
    return place_of_angles(session.map.scene(), start, camera, rect);
  };

  const std::span<const IslandGroup> found = session.islands.found();
  island_markers_.clear();
  if (!session.islands.are_marked || session.exporter.is_open) return;
  for (std::size_t i = 0; i < found.size() && island_markers_.size() < most_markers; ++i) {
    Point at = place(found[i].start());
    const bool is_itself = rect.holds(at);
    for (const glm::dvec2 image : found[i].images) at = rect.holds(at) ? at : place(image);
    const bool is_chosen = session.islands.chosen == i;
    // The number stands off, so as not to hide a small island.
    const Point aside =
        Point(at.x < rect.max.x - 2 * em() ? 1 : -1, at.y > rect.min.y + 2 * em() ? -1 : 1) * 1.1F *
        em();
    const auto crowds = [&](const auto& marker) {
      return glm::distance(marker.second, at + aside) < 2 * em();
    };
    if (!rect.holds(at) || (!is_chosen && std::ranges::any_of(island_markers_, crowds))) continue;
    island_markers_.emplace_back(i, at + aside);
    if (is_itself && is_chosen && !session.map.scene().map->deepens) {
      std::vector<Point> spine;
      std::ranges::transform(found[i].spine, std::back_inserter(spine), place);
      canvas.polyline(spine, ink::well.faded(0.7F), 1.5F * canvas.hair());
    }
    canvas.line(at, at + aside, ink::well, 3 * canvas.hair());
    canvas.line(at, at + aside, ink::text, canvas.hair());
  }
  for (const auto& [index, at] : island_markers_) {
    draw_island_number(canvas, at, index, session.islands.chosen == index);
    landmarks()["marker/" + std::to_string(index)] = {at - em() / 2, at + em() / 2};
  }
}

std::optional<std::size_t> MapMarks::island_under(const Session& session, Point mouse) const {
  return marker_under(island_markers_, session.islands.found().size(), mouse);
}

std::optional<std::size_t> MapMarks::satellite_under(const Session& session, Point mouse) const {
  return marker_under(satellite_markers_, session.shores.satellites().size(), mouse);
}

// The largest take their room first, so zooming in brings out the smaller ones.
void MapMarks::draw_satellites(WindowCanvas& canvas, const Session& session, const Region& camera,
                               Rect rect) {
  constexpr std::size_t most_markers = 10;
  const std::span<const Bud> buds = session.shores.satellites();
  satellite_markers_.clear();
  if (session.is_diving() || session.exporter.is_open) return;
  for (std::size_t i = 0; i < buds.size() && satellite_markers_.size() < most_markers; ++i) {
    const Point at = place_of_angles(session.map.scene(), buds[i].orbit.start, camera, rect);
    const Point aside = at + Point(1, -1) * em();
    if (!rect.inset(em()).holds(aside) ||
        std::ranges::any_of(satellite_markers_, [&](const auto& other) {
          return glm::distance(other.second, aside) < 2.5F * em();
        }))
      continue;
    satellite_markers_.emplace_back(i, aside);
    const bool is_pointed_at = glm::distance(mouse_place(), aside) < 0.85F * em();
    canvas.line(at, at + Point(0.42F, -0.42F) * em(), ink::text, canvas.hair());
    canvas.disc(aside, 0.85F * em(), ink::well.faded(is_pointed_at ? 1 : 0.6F));
    canvas.ring(aside, 0.85F * em(), is_pointed_at ? ink::warning : ink::text.faded(0.7F),
                canvas.hair());
    canvas.label(aside, {0.5F, 0.5F}, fmt::format("×{}", buds[i].laps), ink::text);
    landmarks()[fmt::format("satellite/{}", satellite_markers_.size() - 1)] = {aside - em() / 2,
                                                                               aside + em() / 2};
  }
}

bool MapMarks::are_hidden_by(Rect box) const {
  const auto hides_island = [&](const auto& marker) {
    return box.inset(-0.7F * em()).holds(marker.second);
  };
  return std::ranges::any_of(island_markers_, hides_island) ||
         std::ranges::any_of(pendulum_markers_,
                             [&](Point at) { return box.inset(-em()).holds(at); });
}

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
  draw_orbits(canvas, session, camera, rect);
  draw_islands(canvas, session, camera, rect);
  draw_satellites(canvas, session, camera, rect);

  if (is_on_plane(scene)) draw_source(canvas, source_marker(scene, camera, rect));
  pendulum_markers_.clear();
  draw_markers(canvas, session, [&](const Assignments& values) {
    return pendulum_markers_.emplace_back(marker_of(scene, values, camera, rect));
  });
}

void draw_markers(WindowCanvas& canvas, const Session& session,
                  const std::function<Point(const Assignments&)>& place) {
  const std::vector<Pin>& pins = session.map.scene().pins;
  for (std::size_t i = 0; i < pins.size(); ++i) {
    const Point at = place(pins[i].values);
    canvas.disc(at, 0.68F * em(), ink::well);
    canvas.disc(at, 0.58F * em(), pins[i].colour);
    canvas.label(at, {0.5F, 0.5F}, pin_letter(i), ink::well);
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
