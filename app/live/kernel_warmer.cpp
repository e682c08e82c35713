#include "app/live/kernel_warmer.hpp"

#include "core/base/deep_stack.hpp"
#include "core/base/error.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/plan/stepping/probe.hpp"

namespace swingmap {

void KernelWarmer::warm(Engine& engine, const Kernel& kernel) {
  if (kernel.model->layout == Layout::mesh) return;
  const std::vector<Kernel> variants = variants_of(kernel);
  if (&engine == engine_ && family_ == variants.front()) return;
  engine_ = &engine;
  model_ = kernel.model;
  family_ = variants.front();
  const bool is_free = engine.prepares_on_any_thread();
  waiting_ = is_free ? std::vector<Kernel>() : variants;
  thread_ = std::jthread([&engine, is_free, variants, model = model_](const std::stop_token& stop) {
    try {
      on_deep_stack([&] {
        for (const Kernel& variant : variants) {
          if (is_free && !stop.stop_requested()) engine.prepare(variant);
        }
        for (const bool single : {true, false}) {
          if (model->layout == Layout::pendulum && !stop.stop_requested())
            CpuEngine().prepare(probe_kernel(*model, &integrators::rk4, single));
        }
      });
    } catch (const Failure&) {
      // It is reported if the kernel is ever needed.
    }
  });
}

void KernelWarmer::warm_next() {
  if (!is_waiting()) return;
  try {
    engine_->prepare(waiting_.back());
  } catch (const std::exception&) {
    // It is reported if the kernel is ever needed.
  }
  waiting_.pop_back();
}

}  // namespace swingmap
