#include "core/physics/maps/map.hpp"

namespace swingmap {

constinit const Map maps::formula{
    .name = "formula",
    .title = "Formula",
    .help = "The present value of a typed system's own formula",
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
