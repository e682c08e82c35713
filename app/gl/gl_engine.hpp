#pragma once

#include <map>
#include <memory>

#include "app/gl/gpu.hpp"
#include "core/compute/choice/engine_pool.hpp"

namespace swingmap::gl {

/// Keeps pendulums in textures, and steps them in a shader, many steps a pass.
class GlEngine final : public Engine {
 public:
  GlEngine(std::shared_ptr<Gpu> gpu, Path path) : gpu_(std::move(gpu)), path_(path) {}

  [[nodiscard]] std::string name() const override;
  [[nodiscard]] std::string obstacle(const Kernel& kernel) const override;
  [[nodiscard]] std::size_t least_batch() const override;
  [[nodiscard]] bool fits(Size size) const override;
  double advance(const Kernel& kernel, Pendulums pendulums, const Steps& steps) override;
  std::unique_ptr<Planes> make_planes(const Area& area, std::size_t depth, Format format) override;
  double step(const Kernel& kernel, Residents pendulums, const Area& area,
              const Steps& steps) override;
  void step_coupled(const Kernel& kernel, Residents sites, const Coupling& coupling,
                    const Steps& steps) override;
  void apply(const Pass& pass, const Area& area, Planes& target) override;
  void finish() override { gpu_->finish(); }
  void recover() override { gpu_->recover(); }
  void prepare(const Kernel& kernel) override;
  void release_scratch() override { gpu_->scratch().reset(); }

 private:
  [[nodiscard]] Shading shading_of(const Kernel& kernel) const;
  /// Takes the area through one pass of at most `most` steps, or attempts, and returns how many.
  int take_pass(const Kernel& kernel, Residents pendulums, const Area& area, const Steps& steps,
                int most, bool is_timed);
  double step_adaptive(const Kernel& kernel, Residents pendulums, const Area& area,
                       const Steps& steps);
  /// Steps some rows. With `swaps` the results are left in the records' twin.
  void step_band(const Shading& shading, const Pass& pass, const Area& band, Textures& records,
                 int steps, bool swaps);

  std::shared_ptr<Gpu> gpu_;
  Path path_;
};

/// The fragment engine, then the compute engine, in one context.
std::vector<EngineOffer> offer_engines(const std::shared_ptr<Context>& context);
std::vector<EngineOffer> offer_headless_engines();

}  // namespace swingmap::gl
