#pragma once

#include <string>

#include "core/graph/program.hpp"

namespace swingmap {

/// A program in LLVM assembly, as a function `entry` of a `const Lanes*` that takes `block` lanes
/// at a time. It has no fast-math flags, so the compiler may not change a rounding.
/// `is_interleaved` says that a block is several of the processor's vectors.
std::string llvm_ir(const Program& program, std::size_t block, const std::string& entry,
                    bool is_interleaved = false);

}  // namespace swingmap
