#include "core/physics/maps/map.hpp"

namespace swingmap {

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

}  // namespace swingmap
