#pragma once

#include <filesystem>

#include "core/graph/jit.hpp"
#include "core/graph/program.hpp"

namespace swingmap {

/// How many compiled programs a cache folder keeps; the oldest make way.
inline constexpr std::size_t most_cached_programs = 400;

/// Machine code for a program, from `folder` if an earlier run left it there. A damaged or
/// unwritable cache only costs the time to compile. An empty path keeps nothing.
MachineCode machine_code(const Program& program, std::size_t block, const CpuTarget& target,
                         const std::filesystem::path& folder);

}  // namespace swingmap
