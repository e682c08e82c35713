#include "app/live/moving_field.hpp"

namespace swingmap {

std::shared_ptr<Planes> PicturePool::take(Engine& engine, Size size) {
  std::unique_ptr<Planes> planes;
  {
    const std::scoped_lock lock(shelf_->mutex);
    std::erase_if(shelf_->spares, [&](const auto& spare) { return spare->area.size != size; });
    if (!shelf_->spares.empty()) {
      planes = std::move(shelf_->spares.back());
      shelf_->spares.pop_back();
    }
  }
  if (!planes) planes = engine.make_planes({{}, size}, 1, Format::colour);
  return {planes.release(), [shelf = shelf_](Planes* returned) {
            const std::scoped_lock lock(shelf->mutex);
            shelf->spares.emplace_back(returned);
          }};
}

Picture MovingField::miniatures_of(const Ensemble& ensemble, const Area& settled) {
  const Plan& plan = ensemble.plan();
  const auto& [region, size] = presentation_.miniatures.value();
  const Region view = plan.view.region;
  const glm::dvec2 pixels = as_vector(size);
  const glm::dvec2 cell = view.span / region.span * pixels / as_vector(plan.size());
  const std::shared_ptr<Planes> colours = pictures_.take(*engine_, size);
  miniatures_.paint(ensemble, settled, true, *presentation_.colouring,
                    region.share_of(view.at({0, 0})) * pixels, cell, *colours);
  return {colours, region};
}

}  // namespace swingmap
