#include "core/graph/generic.hpp"
#include "core/physics/maps/map.hpp"

namespace swingmap {
namespace {

/// Record: the state, then the energy gained from damping and drive.
Exprs stepped_with_energy(const Stepper& stepper, const Exprs& record) {
  const Step step = stepper.step(slice(record, 0, record.size() - 1));
  return joined(stepper.with_angles_wrapped(step.state), {record.back() + step.gained});
}

/// The energy at the start, and its scale.
std::array<double, 2> start_energy(const Model& model, const Constants& constants,
                                   const double* start) {
  return {model.energy(constants, start), model.bounds(constants, start).energy_scale};
}

template <class K, class T>
T energy_drift(const Model& model, const K& constants, const T* record, const T* baseline,
               const T& time) {
  using namespace generic;
  const T drift =
      abs(model.energy(constants, record, time) - baseline[0] - record[model.state_size]);
  return if_positive(drift, drift / baseline[1], drift);
}

double measured_drift(const Reading& at) {
  const Constants constants = at.constants();
  return energy_drift(at.model, constants, at.record,
                      start_energy(at.model, constants, at.start().data()).data(), at.time);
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
    .measure = measured_drift,
    .measure_graph =
        [](const GraphReading& at) {
          return energy_drift(at.model, at.constants, at.record.data(), at.baseline.data(),
                              at.time);
        },
    .baseline = start_energy,
    .needs_double = true,
    .shows_errors = true,
    .palette = "tide",
    .range =
        [](const SceneScales& /*scales*/) {
          return Map::Range{1e-12, 1e-3, true};
        },
};

}  // namespace swingmap
