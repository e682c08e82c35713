#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/compute/engines/engine.hpp"

namespace swingmap {

/// Steps pendulums in vector lanes on every allowed core.
class CpuEngine : public Engine {
 public:
  /// `target` counts from the best set of vector instructions that this CPU has.
  explicit CpuEngine(std::size_t target = 0) : target_(target) {}
  static std::size_t target_count();

  [[nodiscard]] std::string_view instructions() const;
  [[nodiscard]] bool fuses() const;
  [[nodiscard]] std::string name() const override;
  [[nodiscard]] std::string obstacle(const Kernel& /*kernel*/) const override { return {}; }
  [[nodiscard]] std::size_t least_batch() const override;
  double advance(const Kernel& kernel, Pendulums pendulums, const Steps& steps) override;
  std::unique_ptr<Planes> make_planes(const Area& area, std::size_t depth, Format format) override;
  double step(const Kernel& kernel, Residents pendulums, const Area& area,
              const Steps& steps) override;
  void step_coupled(const Kernel& kernel, Residents sites, const Coupling& coupling,
                    const Steps& steps) override;
  void apply(const Pass& pass, const Area& area, Planes& target) override;
  void sweep(const Area& area, const std::function<void(const Area&)>& work) override;
  void prepare(const Kernel& kernel) override;
  [[nodiscard]] bool prepares_on_any_thread() const override { return true; }
  void release_scratch() override;

 private:
  std::size_t target_;
  std::vector<float> floats_;
  std::vector<double> doubles_;
};

}  // namespace swingmap
