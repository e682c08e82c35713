// The maps that step the state alone, and show it or something that follows from it.

#include "core/physics/maps/map.hpp"

namespace swingmap {

constinit const Map maps::state{
    .name = "state",
    .title = "Angles",
    .help = "Each pendulum is coloured by its angles, or two other variables, now",
    .quantity = "angles",
    .unit = "rad",
    .step = step_state,
    .shows = Map::Shows::state,
    .palette = "aurora",
    .in_a_volume = &voxels,
    .when_faded = &faded,
};

constinit const Map maps::energy{
    .name = "energy",
    .title = "Energy",
    .help = "Each cell's energy, with half of that in each spring that it shares",
    .quantity = "energy",
    .unit = "J",
    .step = step_state,
    .needs = Map::Needs::energy,
    .measure =
        [](const Reading& at) { return at.model.energy(at.constants(), at.record, at.time); },
    .measure_graph =
        [](const GraphReading& at) {
          return at.model.energy(at.constants, at.record.data(), at.time);
        },
    .counts_springs = true,
    .palette = "ember",
    .range =
        [](const SceneScales& scales) {
          const double lowest = scales.bounds.lowest_energy;
          return Map::Range{lowest, lowest + std::max(scales.bounds.energy_scale, 1e-9)};
        },
};

constinit const Map maps::formula{
    .name = "formula",
    .title = "Formula",
    .help =
        "A typed system's own formula: its present value, or its mean, least or greatest so far",
    .quantity = "formula",
    .step = step_state,
    .needs = Map::Needs::formula,
    .measure =
        [](const Reading& at) {
          return (*at.model.has.formula)(at.constants(), at.record, at.time)[0];
        },
    .measure_graph =
        [](const GraphReading& at) {
          return (*at.model.has.formula)(at.constants, at.record.data(), at.time)[0];
        },
    .symmetric = false,
    .palette = "tide",
    .range =
        [](const SceneScales& /*scales*/) {
          return Map::Range{-1, 1};
        },
};

}  // namespace swingmap
