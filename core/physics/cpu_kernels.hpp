#pragma once

#include "core/graph/routine.hpp"
#include "core/physics/kernel.hpp"

namespace swingmap {

/// A routine's shared inputs are its clock, and then constants.
inline constexpr std::size_t first_shared_constant = KernelInputs::clock_size;

/// How many of a kernel's constants, from the first, are the same in every lane.
std::size_t shared_constants_of(const Kernel& kernel);

/// On the CPU, the lane inputs are the record and then the constants that are not shared. A coupled
/// kernel takes one stage, and its neighbours' states come last.
KernelInputs cpu_inputs(const Kernel& kernel);
Graph cpu_graph(const Kernel& kernel);

/// That graph, compiled for one of cpu_targets() unless this thread may not wait for that.
const Routine& cpu_routine(const Kernel& kernel, std::size_t target);

}  // namespace swingmap
