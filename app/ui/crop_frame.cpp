#include <glm/glm.hpp>

#include "app/ui/map_marks.hpp"
#include "app/ui/widgets.hpp"

namespace swingmap::ui {
namespace {

constexpr std::array<Point, 4> frame_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

std::optional<Rect> crop_on(const Session& session, Rect map) {
  const Exporter& exporter = session.exporter;
  if (!exporter.is_open || !can_crop(session.map)) return std::nullopt;
  const glm::dvec2 middle = exporter.crop.middle;
  const double half = exporter.crop.width / 2;
  return Rect{map.at(Point(middle - half)), map.at(Point(middle + half))};
}

}  // namespace

void CropFrame::draw(WindowCanvas& canvas, const Session& session, Rect map) {
  const std::optional<Rect> frame = crop_on(session, map);
  if (!frame) return;
  landmarks()["crop"] = *frame;
  for (const Rect outside :
       {Rect{map.min, {map.max.x, frame->min.y}}, Rect{{map.min.x, frame->max.y}, map.max},
        Rect{{map.min.x, frame->min.y}, frame->at({0, 1})},
        Rect{frame->at({1, 0}), {map.max.x, frame->max.y}}})
    canvas.fill(outside, ink::well.faded(0.7F));
  canvas.outline(*frame, ink::text, canvas.hair());
  for (const Point corner : frame_corners) {
    const Point at = frame->inset(2 * canvas.hair()).at(corner);
    const Point inward = (1.0F - 2.0F * corner) * 1.1F * em();
    canvas.polyline(std::array{at + Point(inward.x, 0), at, at + Point(0, inward.y)}, ink::text,
                    4 * canvas.hair());
  }
}

bool CropFrame::take_hold(const Session& session, Rect map, Point mouse) {
  const std::optional<Rect> frame = crop_on(session, map);
  const auto* const held = std::ranges::find_if(frame_corners, [&](Point corner) {
    return frame && glm::distance(frame->at(corner), mouse) < 1.5F * em();
  });
  if (held == frame_corners.end()) return false;
  anchor_ = (frame->at(1.0F - *held) - map.min) / map.size();
  way_ = 2.0F * *held - 1.0F;
  return true;
}

void CropFrame::drag(Session& session, Rect map, Point mouse) const {
  const glm::dvec2 wanted = (glm::dvec2((mouse - map.min) / map.size()) - anchor_) * way_;
  const double scale = std::clamp(std::max(wanted.x, wanted.y), 0.1, 1.0);
  session.exporter.crop = {glm::clamp(anchor_ + way_ * scale / 2.0, scale / 2, 1 - scale / 2),
                           scale};
}

}  // namespace swingmap::ui
