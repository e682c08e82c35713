#pragma once

#include <string>

#include "core/graph/cpu_target.hpp"
#include "core/graph/lanes.hpp"

namespace swingmap {

using MachineCode = void (*)(const Lanes*);

/// Names the compiler, such as "LLVM 15.0.6".
std::string compiler_name();

/// An object file from LLVM assembly. Throws Failure if LLVM refuses.
std::string compile_object(const std::string& ir, const CpuTarget& target);

/// Makes an object file's one function callable, for as long as the process lives. Objects whose
/// functions have the same name must be the same.
MachineCode load_object(const std::string& object, const std::string& entry);

}  // namespace swingmap
