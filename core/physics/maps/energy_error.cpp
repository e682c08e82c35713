#include "core/physics/maps/map.hpp"

namespace swingmap {
namespace {

/// Record: the state, then the energy gained from damping and drive.
Exprs stepped_with_energy(const Stepper& stepper, const Exprs& record) {
  const Step step = stepper.step(slice(record, 0, record.size() - 1));
  return joined(stepper.with_angles_wrapped(step.state), {record.back() + step.gained});
}

double energy_drift(const Reading& at) {
  const Constants constants = at.constants();
  const State start = at.start();
  const double drift = at.model.energy(constants, at.record) -
                       at.model.energy(constants, start.data()) - at.record[at.model.state_size];
  return drift == 0 ? 0 : std::abs(drift) / at.model.bounds(constants, start.data()).energy_scale;
}

}  // namespace

constinit const Map maps::energy_error{
    .name = "energy-error",
    .title = "Energy error",
    .help = "The integrator's drift in energy, as a share of the pendulum's energy scale",
    .quantity = "energy error",
    .record = {Part::state, Part::sum},
    .step = stepped_with_energy,
    .needs = Map::Needs::energy,
    .measure = energy_drift,
    .needs_double = true,
    .palette = "tide",
    .range =
        [](const SceneScales& /*scales*/) {
          return Map::Range{1e-12, 1e-3, true};
        },
};

}  // namespace swingmap
