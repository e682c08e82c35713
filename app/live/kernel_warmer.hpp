#pragma once

#include <optional>
#include <thread>

#include "core/compute/engines/engine.hpp"

namespace swingmap {

/// Compiles the variants of the kernel in use before a slider can lead to them.
class KernelWarmer {
 public:
  /// On a thread of its own, if the engine allows. The engine must outlive this.
  void warm(Engine& engine, const Kernel& kernel);
  /// Otherwise they wait for the engine's thread, which calls warm_next() between pictures.
  [[nodiscard]] bool is_waiting() const { return !waiting_.empty(); }
  void warm_next();

 private:
  Engine* engine_ = nullptr;
  ModelRef model_;  ///< Of the kernels below.
  std::optional<Kernel> family_;
  std::vector<Kernel> waiting_;
  std::jthread thread_;
};

}  // namespace swingmap
