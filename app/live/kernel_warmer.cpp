#include "app/live/kernel_warmer.hpp"

#include "core/base/error.hpp"

namespace swingmap {

std::vector<Kernel> variants_of(const Kernel& kernel) {
  Kernel variant = kernel;
  if (kernel.method != Method::dop853) variant.method = Method::rk4;
  variant.lossy = true;
  std::vector<Kernel> variants{variant};
  variant.lossy = false;
  variants.push_back(variant);
  variant.method = Method::rk4_small_turns;
  if (kernel.method != Method::dop853 && !kernel.own_constants) variants.push_back(variant);
  return variants;
}

void KernelWarmer::warm(const Engine& engine, const Kernel& kernel) {
  const std::vector<Kernel> variants = variants_of(kernel);
  if (&engine == engine_ && family_ == variants.front()) return;
  engine_ = &engine;
  family_ = variants.front();
  thread_ = std::jthread([&engine, variants](const std::stop_token& stop) {
    try {
      for (const Kernel& variant : variants) {
        if (!stop.stop_requested()) engine.prepare(variant);
      }
    } catch (const Failure&) {
      // It is reported if the kernel is ever needed.
    }
  });
}

}  // namespace swingmap
