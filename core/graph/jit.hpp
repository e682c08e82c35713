#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/graph/lanes.hpp"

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

/// An object file's one function, which is callable for as long as this lives.
class MachineCode {
 public:
  /// Throws Failure if LLVM refuses.
  MachineCode(const std::string& object, const std::string& entry);
  void operator()(const Lanes& lanes) const { entry_(&lanes); }

 private:
  std::shared_ptr<void> jit_;
  void (*entry_)(const Lanes*);
};

/// Names the compiler, such as "LLVM 15.0.6".
std::string compiler_name();
/// The processor and operating system, such as x86_64-pc-linux-gnu.
std::string system_name();

/// An object file from LLVM assembly. Throws Failure if LLVM refuses.
std::string compile_object(const std::string& ir, const CpuTarget& target);

}  // namespace swingmap
