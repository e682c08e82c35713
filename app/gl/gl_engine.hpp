#pragma once

#include <map>
#include <memory>

#include "app/gl/handles.hpp"
#include "app/gl/shader_source.hpp"
#include "app/gl/storage.hpp"
#include "core/compute/choice/engine_pool.hpp"
#include "core/compute/runs/runner.hpp"

namespace swingmap::gl {

/// Steps pendulums in a shader, many steps a pass.
class GlEngine final : public Engine {
 public:
  GlEngine(std::shared_ptr<Context> context, Path path);

  [[nodiscard]] std::string name() const override;
  [[nodiscard]] std::string obstacle(const Kernel& kernel) const override;
  [[nodiscard]] std::size_t least_batch() const override;
  void advance(const Kernel& kernel, Pendulums pendulums, const Steps& steps) override;
  void advance_coupled(const Kernel& kernel, Pendulums sites, const Coupling& coupling,
                       const Steps& steps) override;
  void prepare(const Kernel& kernel) override;
  void release_scratch() override;

 private:
  struct Compiled {
    Program program;
    int lanes;
    StepMeter meter;
  };

  Compiled& compiled(const Kernel& kernel);

  std::shared_ptr<Context> context_;  // First, so that it outlives the objects made in it.
  Device device_;
  Path path_;
  std::unique_ptr<Storage> storage_;
  std::map<Kernel, Compiled> programs_;
};

/// The fragment engine, then the compute engine, in one context.
std::vector<EngineOffer> offer_engines(const std::shared_ptr<Context>& context);
std::vector<EngineOffer> offer_headless_engines();

}  // namespace swingmap::gl
