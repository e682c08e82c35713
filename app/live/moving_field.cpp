#include "app/live/moving_field.hpp"

namespace swingmap {

Picture MovingField::miniatures_of(const Ensemble& ensemble, const Area& settled,
                                   const Presentation& presentation) {
  const Plan& plan = ensemble.plan();
  const auto& [region, size] = presentation.miniatures.value();
  const Region view = plan.view.region;
  const glm::dvec2 pixels(size.columns, size.rows);
  const glm::dvec2 cell =
      view.span / region.span * pixels / glm::dvec2(plan.size().columns, plan.size().rows);
  const std::shared_ptr<Planes> colours = pictures_.take(*engine_, size);
  miniatures_.paint(ensemble, settled, true, *presentation.colouring,
                    region.share_of(view.at({0, 0})) * pixels, cell, *colours);
  return {colours, region};
}

}  // namespace swingmap
