#include "app/ui/map_picture.hpp"

#include <glm/glm.hpp>

#include "app/gl/textures.hpp"
#include "core/compute/engines/cpu_planes.hpp"

namespace swingmap::ui {
namespace {

/// While the view turns, the last picture stays as it was until the next one comes.
Region levelled(const Region& region, const Region& camera) {
  return {region.centre, region.span, camera.rotation};
}

}  // namespace

std::array<glm::dvec2, 2> place_region(const Region& region, const Region& camera, Rect map) {
  const Region level = levelled(region, camera);
  const auto place = [&](double corner) {
    return glm::dvec2(map.min) +
           camera.share_of(level.at({corner, corner})) * glm::dvec2(map.size());
  };
  return {place(0), place(1)};
}

bool MapPicture::Layer::covers(const Region& camera) const {
  if (!picture.colours) return false;
  const Region region = levelled(picture.region, camera);
  const auto [columns, rows] = picture.colours->area.size;
  const glm::dvec2 slack = 1.01 / glm::dvec2(columns, rows);
  return glm::all(glm::greaterThan(region.share_of(camera.at({0, 0})), -slack)) &&
         glm::all(glm::lessThan(region.share_of(camera.at({1, 1})), 1.0 + slack));
}

void MapPicture::Layer::draw(const Region& camera, Rect rect, bool stretched) const {
  const auto [first, last] = place_region(picture.region, camera, rect);
  // Cutting the quad to the screen here keeps its corners within a float's precision.
  const glm::dvec2 from = stretched ? glm::dvec2(rect.min) : glm::max(first, glm::dvec2(rect.min));
  const glm::dvec2 to = stretched ? glm::dvec2(rect.max) : glm::min(last, glm::dvec2(rect.max));
  if (!(from.x < to.x && from.y < to.y)) return;
  // The nudge settles ties when pixel centres fall on the edges of cells.
  const Rect part{(from + 0.01 - first) / (last - first), (to + 0.01 - first) / (last - first)};
  const auto* const resident = dynamic_cast<const gl::Textures*>(picture.colours.get());
  if (resident == nullptr) return upload.draw({from, to}, part);
  draw_texture(resident->name(), picture.is_stand_in, {from, to}, part);
}

void MapPicture::put(Layer& layer, const Picture& picture) {
  if (dynamic_cast<const gl::Textures*>(layer.picture.colours.get()) != nullptr)
    retired_.emplace_back(layer.picture.colours);
  layer.picture = picture;
  if (const auto* const pixels = dynamic_cast<const CpuColours*>(picture.colours.get())) {
    layer.upload.upload(pixels->at(0, {}), {pixels->area.size.columns, pixels->area.size.rows},
                        picture.is_stand_in);
  }
}

void MapPicture::draw(const LiveMap& map, const Region& camera, Rect rect) {
  while (!retired_.empty() && retired_.front().last_use.has_passed()) retired_.pop_front();
  const MapFrame* const frame = map.shown().get();
  if (frame == nullptr || !frame->picture.colours) return;
  if (frame->picture.colours != front_.picture.colours) {
    if (frame->picture.region != front_.picture.region &&
        (!behind_.picture.colours || front_.covers(camera)))
      std::swap(front_, behind_);
    put(front_, frame->picture);
  }
  const bool covered = front_.covers(camera);
  const bool same_axes = std::exchange(axes_, frame->plan().scene.axes) == frame->plan().scene.axes;
  // Nothing lies beyond a coupled field.
  if (covered || frame->request.has_history || !same_axes ||
      behind_.picture.region.rotation != camera.rotation)
    put(behind_, {});
  if (behind_.picture.colours) behind_.draw(camera, rect, false);
  front_.draw(camera, rect, covered);
}

}  // namespace swingmap::ui
