#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/compute/engines/engine.hpp"

namespace swingmap {

/// Steps pendulums in vector lanes on every allowed core.
class CpuEngine final : public Engine {
 public:
  /// `target` counts from the best set of vector instructions that this CPU has.
  explicit CpuEngine(std::size_t target = 0) : target_(target) {}
  static std::size_t target_count();

  [[nodiscard]] std::string_view instructions() const;
  [[nodiscard]] bool fuses() const;
  [[nodiscard]] std::string name() const override;
  [[nodiscard]] std::string obstacle(const Kernel& /*kernel*/) const override { return {}; }
  [[nodiscard]] std::size_t least_batch() const override;
  void advance(const Kernel& kernel, Pendulums pendulums, const Steps& steps) override;
  void advance_coupled(const Kernel& kernel, Pendulums sites, const Coupling& coupling,
                       const Steps& steps) override;
  void prepare(const Kernel& kernel) override;
  [[nodiscard]] bool prepares_on_any_thread() const override { return true; }
  void release_scratch() override;

 private:
  std::size_t target_;
  std::vector<float> floats_;
  std::vector<double> doubles_;
};

}  // namespace swingmap
