#include "app/live/kernel_warmer.hpp"

#include "core/base/error.hpp"
#include "core/base/thread_caches.hpp"

namespace swingmap {

void KernelWarmer::warm(Engine& engine, const Kernel& kernel) {
  const std::vector<Kernel> variants = variants_of(kernel);
  if (&engine == engine_ && family_ == variants.front()) return;
  engine_ = &engine;
  family_ = variants.front();
  waiting_ = engine.prepares_on_any_thread() ? std::vector<Kernel>() : variants;
  if (is_waiting()) return;
  thread_ = std::jthread([&engine, variants](const std::stop_token& stop) {
    const ThreadCaches caches;
    try {
      for (const Kernel& variant : variants) {
        if (!stop.stop_requested()) engine.prepare(variant);
      }
    } catch (const Failure&) {
      // It is reported if the kernel is ever needed.
    }
  });
}

void KernelWarmer::warm_next() {
  if (!is_waiting()) return;
  try {
    engine_->prepare(waiting_.back());
  } catch (const Failure&) {
    // It is reported if the kernel is ever needed.
  }
  waiting_.pop_back();
}

}  // namespace swingmap
