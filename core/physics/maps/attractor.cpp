#include "core/base/field.hpp"
#include "core/physics/maps/map.hpp"

namespace swingmap {

/// Record: the state, and then its attractor's number, or −1. The host fills that in on the copy
/// that is read: see core/compute/instruments/basins.hpp.
constinit const Map maps::attractor{
    .name = "attractor",
    .title = "Basins",
    .help = "Which rest, cycle or chaotic motion each one has settled into. It needs damping",
    .quantity = "attractor",
    .never = "unsettled",
    .record = {Part::state, Part::sum},
    .step =
        [](const Stepper& stepper, const Exprs& record) {
          return joined(step_state(stepper, slice(record, 0, record.size() - 1)), {record.back()});
        },
    .shows = Map::Shows::label,
    .measure =
        [](const Reading& at) {
          return at.record[at.model.state_size] < 0 ? never : at.record[at.model.state_size];
        },
    .measure_graph = [](const GraphReading& at) { return at.record[at.model.state_size]; },
    .symmetric = false,
    .has_outcomes = true,
    .palette = "basins",
};

}  // namespace swingmap
