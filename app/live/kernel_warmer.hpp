#pragma once

#include <optional>
#include <thread>

#include "core/compute/engines/engine.hpp"

namespace swingmap {

/// Compiles, on a thread of its own, the few kernels that a slider can lead to from the one in use:
/// with and without damping, and with and without small turns.
class KernelWarmer {
 public:
  /// The engine must outlive this.
  void warm(const Engine& engine, const Kernel& kernel);

 private:
  const Engine* engine_ = nullptr;
  std::optional<Kernel> family_;
  std::jthread thread_;
};

/// Those kernels, among them this one.
std::vector<Kernel> variants_of(const Kernel& kernel);

}  // namespace swingmap
