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

}  // namespace swingmap
