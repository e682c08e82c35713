#include "core/plan/domains/domain.hpp"

#include <algorithm>
#include <typeinfo>

namespace swingmap {

Domain::Domain(const View& view, Abilities abilities)
    : can(abilities), view_(view), constants_(view.model->constants(view.values)) {
  for (std::size_t axis = 0; axis < 2; ++axis) {
    for (int i = 0; i < view.count_along(axis); ++i)
      (axis == 0 ? xs : ys).push_back(view.start(axis, i).to_double());
    own_constants = own_constants || view.slice || view.model->is_parameter(view.axes.at(axis)) ||
                    view.axis(axis).quantity == Quantity::positive;
  }
  places = {xs, ys};
}

// Samples a lattice that does not depend on the scene's size, so neither does the step. A mass or
// length axis runs down to infinitely fast pendulums, so the fastest twentieth is left out; but
// not on a plane, where those are the few by the source.
StepDemands Domain::demands() const {
  const Model& model = *view_.model;
  const bool only_angles = view_.is_over_angles() && !view_.slice;
  if (model.has.frequency) {
    const Sample sample =
        only_angles ? Sample::spread(view_, {0, 0}, {two_pi, two_pi}) : Sample::about(view_);
    const double top_speed =
        only_angles ? model.has.sampled_bounds(constants_, view_.values.data()).top_speed : never;
    return {sample.frequency(), top_speed, top_speed == never, {}, view_.units};
  }
  const int reach = only_angles ? 0 : 16;
  StepDemands demands{.units = view_.units};
  std::vector<double> rates;
  for (int i = -reach; i <= reach; ++i) {
    for (int j = -reach; j <= reach; ++j) {
      const Values values = view_.at(view_.region.off_centre(glm::dvec2(i, j) / 32.0));
      const Constants constants = model.constants(values);
      if (!can_exist(constants)) continue;
      const Bounds bounds = model.bounds(constants, values.data());
      demands.lossy = demands.lossy || model.is_lossy(constants);
      demands.top_speed = std::max(demands.top_speed, bounds.top_speed);
      rates.push_back(std::max(bounds.frequency, bounds.decay_rate / 4));
    }
  }
  if (rates.empty()) rates.push_back(model.frequency(view_.values));
  std::ranges::sort(rates);
  const bool has_offset =
      view_.axis(0).quantity == Quantity::offset || view_.axis(1).quantity == Quantity::offset;
  demands.frequency = has_offset ? rates.back() : rates.at(rates.size() * 19 / 20);
  return demands;
}

bool Domain::is_blocky(bool single) const { return !view_.resolves(single, 2); }

bool Domain::same_pendulums(const Domain& other) const {
  return typeid(*this) == typeid(other) && view_.axes == other.view_.axes &&
         view_.region.rotation == other.view_.region.rotation &&
         view_.following == other.view_.following && view_.off_axes() == other.view_.off_axes();
}

}  // namespace swingmap
