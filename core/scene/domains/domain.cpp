#include "core/scene/domains/domain.hpp"

#include <algorithm>
#include <typeinfo>

#include "core/physics/systems/energy_bounds.hpp"
#include "core/scene/stepping/probe.hpp"

namespace swingmap {
namespace {

/// The size of the numbers along an axis, which sets their rounding.
double magnitude_along(const Scene& scene, std::size_t axis) {
  return std::max(std::abs(centre_of(scene).point()[static_cast<int>(axis)]),
                  least_magnitude(scene.axis(axis)));
}

}  // namespace

// Whatever an angle or speed starts at, it soon swings through its whole range, and a tiny drag is
// added to forces of the usual size. Only masses, lengths and the like set their own scale.
double least_magnitude(const Variable& variable) {
  return variable.quantity == Quantity::positive ? 0 : variable.span / 2;
}

Domain::Domain(const Scene& scene, Abilities abilities)
    : can(abilities),
      centre_(centre_of(scene)),
      constants_(scene.model->constants(centre_.values)) {
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const CellStarts starts(scene, axis);
    for (int i = 0; i < starts.count; ++i) (axis == 0 ? xs : ys).push_back(starts[i].to_double());
    own_constants = own_constants || scene.energy ||
                    scene.model->is_parameter(centre_.axes.at(axis)) ||
                    scene.axis(axis).quantity == Quantity::positive;
  }
  places = {xs, ys};
}

// Samples a lattice that does not depend on the scene's size, so neither does the step. A mass or
// length axis runs down to infinitely fast pendulums, so the fastest twentieth is left out; but
// not on a plane, where those are the few by the source.
Pace Domain::pace(const Scene& scene) const {
  const std::array<Number, 2> spans = spans_of(scene);
  const bool only_angles = scene.axis(0).is_angle() && scene.axis(1).is_angle() && !scene.energy;
  if (scene.model->system != nullptr) {
    const Specimens specimens = only_angles ? Specimens::spread(scene, {0, 0}, {two_pi, two_pi})
                                            : Specimens::about_the_view(scene);
    const double top_speed =
        only_angles ? top_speed_of(*scene.model->system, constants_, centre_.values.data()) : never;
    return {specimens.pace(), top_speed, top_speed == never};
  }
  const int reach = only_angles ? 0 : 16;
  Pace pace;
  std::vector<double> rates;
  for (int i = -reach; i <= reach; ++i) {
    for (int j = -reach; j <= reach; ++j) {
      const glm::dvec2 offset(spans[0].value() * i / 32, spans[1].value() * j / 32);
      const Values values = centre_.at(centre_.point() + offset);
      const Constants constants = scene.model->constants(values);
      if (!can_exist(constants)) continue;
      const Bounds bounds = scene.model->bounds(constants, values.data());
      pace.lossy = pace.lossy || scene.model->is_lossy(constants);
      pace.top_speed = std::max(pace.top_speed, bounds.top_speed);
      rates.push_back(std::max(bounds.pace, bounds.decay_rate / 4));
    }
  }
  if (rates.empty()) rates.push_back(scene.model->pace(centre_.values));
  std::sort(rates.begin(), rates.end());
  const bool has_offset =
      scene.axis(0).quantity == Quantity::offset || scene.axis(1).quantity == Quantity::offset;
  pace.typical = has_offset ? rates.back() : rates.at(rates.size() * 19 / 20);
  return pace;
}

bool Domain::is_blocky(const Scene& scene, bool single) const {
  return !resolves(scene, single, 2);
}

bool Domain::same_pendulums(const Domain& other) const {
  return typeid(*this) == typeid(other) && centre_.axes == other.centre_.axes &&
         centre_.following == other.centre_.following &&
         centre_.off_axes() == other.centre_.off_axes();
}

bool resolves(const Scene& scene, bool single, double units) {
  const double unit =
      single ? std::numeric_limits<float>::epsilon() : std::numeric_limits<double>::epsilon();
  const glm::dvec2 cell = cell_spans(scene);
  const double least = units * scene.supersample * unit;
  return cell.x >= least * magnitude_along(scene, 0) && cell.y >= least * magnitude_along(scene, 1);
}

}  // namespace swingmap
