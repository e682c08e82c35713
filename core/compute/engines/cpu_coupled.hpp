#pragma once

#include "core/compute/engines/engine.hpp"
#include "core/graph/routine.hpp"

namespace swingmap {

/// Engine::step_coupled() for the CPU. `space` is scratch memory, kept from call to call.
template <class Scalar>
void advance_field(const Routine& routine, const Kernel& kernel, Residents sites,
                   const Coupling& coupling, const Steps& steps, std::vector<Scalar>& space);

}  // namespace swingmap
