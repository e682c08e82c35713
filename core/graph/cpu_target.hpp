#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace swingmap {

/// A set of vector instructions to compile for.
struct CpuTarget {
  std::string_view name;
  std::string_view cpu;      ///< LLVM's name for the instructions.
  std::size_t vector_bytes;  ///< 0 for one number at a time.
  /// A step is a long chain of dependent operations, so this many vectors go through it together to
  /// hide each operation's latency.
  std::size_t interleaved;
  bool fuses;  ///< Whether it has fused multiply-adds, which round once.
};

/// The targets that this CPU can run, best first.
const std::vector<CpuTarget>& cpu_targets();

}  // namespace swingmap
