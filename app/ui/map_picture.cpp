#include "app/ui/map_picture.hpp"

#include <glm/glm.hpp>

#include "core/output/draw/miniatures.hpp"

namespace swingmap::ui {

std::array<glm::dvec2, 2> place_region(const Region& region, const Region& camera, Rect map) {
  const auto place = [&](double corner) {
    return glm::dvec2(map.min) +
           camera.share_of(region.at({corner, corner})) * glm::dvec2(map.size());
  };
  return {place(0), place(1)};
}

void MapPicture::Layer::upload(const Image& image) {
  texture.upload(image);
  filled = true;
}

bool MapPicture::Layer::covers(const Region& camera) const {
  const glm::dvec2 slack = 0.51 / glm::dvec2(texture.size());
  return filled && glm::all(glm::greaterThan(region.share_of(camera.at({0, 0})), -slack)) &&
         glm::all(glm::lessThan(region.share_of(camera.at({1, 1})), 1.0 + slack));
}

void MapPicture::Layer::draw(const Region& camera, Rect rect, bool stretched) const {
  const auto [first, last] = place_region(region, camera, rect);
  // Cutting the quad to the screen here keeps its corners within a float's precision.
  const glm::dvec2 from = stretched ? glm::dvec2(rect.min) : glm::max(first, glm::dvec2(rect.min));
  const glm::dvec2 to = stretched ? glm::dvec2(rect.max) : glm::min(last, glm::dvec2(rect.max));
  if (!(from.x < to.x && from.y < to.y)) return;
  // The nudge settles ties when pixel centres fall on the edges of cells.
  texture.draw({from, to},
               {(from + 0.01 - first) / (last - first), (to + 0.01 - first) / (last - first)});
}

void MapPicture::draw(const LiveMap& map, const Region& camera, Rect rect) {
  const std::shared_ptr<const Sight>& sight = map.sight();
  if (!sight || sight->wish.plan->kernel.map == &maps::voxels) return;
  const Plan& plan = *sight->wish.plan;
  const Region view = region_of(plan.scene);
  // Until a new kind of map arrives, the old one keeps its own colours.
  const bool can_colour = map.colouring()->can_paint(plan.scene);
  const bool changed = sight != sight_ || (can_colour && map.colouring() != colouring_);
  if (can_colour) {
    colouring_ = map.colouring();
  } else if (!colouring_ || !colouring_->can_paint(plan.scene)) {
    colouring_ = std::make_shared<const Colouring>(plan.scene);
  }
  if (sight_ && sight_->wish.plan->scene.axes != plan.scene.axes) front_.filled = false;
  sight_ = sight;

  const auto [first, last] = place_region(view, camera, rect);
  const glm::dvec2 cell = (last - first) / glm::dvec2(plan.size().columns, plan.size().rows);
  // An old picture blown up in mid-zoom has large cells too, but they are about to be replaced.
  const bool miniatures = plan.kernel.map == &maps::state && map.shows_miniatures() &&
                          cell.x >= least_miniature / 2.0 && cell.x < 1e4;
  const bool switched = std::exchange(miniatures_, miniatures) != miniatures;
  if (!miniatures) return draw_colours(*sight, view, camera, rect, changed || switched);

  if (changed || switched || front_.region != camera ||
      front_.texture.size() != glm::ivec2(rect.size())) {
    image_.width = static_cast<int>(rect.size().x);
    image_.height = static_cast<int>(rect.size().y);
    image_.pixels.assign(static_cast<std::size_t>(image_.width) * image_.height, pending_colour);
    paint_miniatures(plan, sight->field, *colouring_, first - glm::dvec2(rect.min), cell, image_);
    front_.upload(image_);
    front_.region = camera;
  }
  front_.draw(camera, rect, true);
}

void MapPicture::draw_colours(const Sight& sight, const Region& view, const Region& camera,
                              Rect rect, bool changed) {
  if (changed) {
    if (view != front_.region && (!behind_.filled || front_.covers(camera)))
      std::swap(front_, behind_);
    colouring_->paint(sight.field, image_);
    front_.upload(image_);
    front_.region = view;
  }
  const bool covered = front_.covers(camera);
  // Nothing lies beyond a coupled field.
  if (covered || sight.wish.has_history) behind_.filled = false;
  if (behind_.filled) behind_.draw(camera, rect, false);
  front_.draw(camera, rect, covered);
}

}  // namespace swingmap::ui
