#pragma once

#include <string>

#include "core/graph/program.hpp"

namespace swingmap {

/// A program in LLVM assembly, as a function `entry` of a `const Lanes*` that takes `block` lanes
/// at a time. It has no fast-math flags, so the compiler may not change a rounding.
///
/// `keeps_order` stops LLVM from rescheduling, which would part the vectors of a block and with
/// that lose about a tenth of the speed. For a single vector it makes worse code.
std::string llvm_ir(const Program& program, std::size_t block, const std::string& entry,
                    bool keeps_order = false);

}  // namespace swingmap
