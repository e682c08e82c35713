#pragma once

#include "core/engine/cpu_kernels.hpp"

namespace swingmap {

/// Engine::advance_coupled for the CPU. `space` is scratch memory, kept from call to call.
template <class Scalar>
void advance_coupled(const VectorTarget& target, const Kernel& kernel, Pendulums sites,
                     const Coupling& coupling, const Steps& steps, std::vector<Scalar>& space);

}  // namespace swingmap
