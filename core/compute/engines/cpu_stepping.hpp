#pragma once

#include "core/compute/engines/engine.hpp"
#include "core/graph/routine.hpp"

namespace swingmap {

// Engine::advance() and Engine::step() for the CPU. `routine` is the kernel's.

double advance_list(const Routine& routine, const Kernel& kernel, Pendulums pendulums,
                    const Steps& steps);
double step_planes(const Routine& routine, const Kernel& kernel, Residents pendulums,
                   const Area& area, const Steps& steps);

}  // namespace swingmap
