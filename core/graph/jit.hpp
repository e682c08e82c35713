#pragma once

#include <memory>
#include <string>

#include "core/graph/cpu_target.hpp"
#include "core/graph/lanes.hpp"

namespace swingmap {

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

/// An object file from LLVM assembly. Throws Failure if LLVM refuses.
std::string compile_object(const std::string& ir, const CpuTarget& target);

}  // namespace swingmap
