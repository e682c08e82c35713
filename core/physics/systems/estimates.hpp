#pragma once

#include "core/physics/systems/system.hpp"

namespace swingmap {

// What samples of a typed system's energy and rates say of it.

/// Whether its energy changes with time, by damping or drive.
bool gains_or_loses_energy(const System& system, const Constants& constants);

/// How much the energy differs among the start, the same at rest, and some poses like it.
double energy_scale_of(const System& system, const Constants& constants, const double* start);

/// Whether negating its speeds makes it retrace its path.
bool reverses_in_time(const System& system, const Constants& constants);

/// They rule nothing out unless the system is up to three arms that keep their
/// energy. Poses are tried every 45°; a peak that those miss by a little only makes small turns
/// round worse.
Bounds sampled_bounds_of(const System& system, const Constants& constants, const double* start);

}  // namespace swingmap
