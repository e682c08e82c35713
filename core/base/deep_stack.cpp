#include "core/base/deep_stack.hpp"

#include <future>

#include "core/base/error.hpp"
#include "core/base/thread_caches.hpp"

#ifndef _WIN32
#include <pthread.h>
#endif

namespace swingmap {

void on_deep_stack(const std::function<void()>& work) {
  std::packaged_task<void()> task(work);
  std::future<void> outcome = task.get_future();
  const auto run = [](void* own) -> void* {
    const ThreadCaches caches;
    (*static_cast<std::packaged_task<void()>*>(own))();
    return nullptr;
  };
#ifdef _WIN32
  // There the linker sets every thread's stack.
  run(&task);
#else
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 16 << 20);
  pthread_t thread{};
  const int fault = pthread_create(&thread, &attributes, run, &task);
  pthread_attr_destroy(&attributes);
  if (fault != 0)
    throw Failure("can't start a thread: {}. Close other programs, or raise the limits.",
                  std::generic_category().message(fault));
  pthread_join(thread, nullptr);
#endif
  outcome.get();
}

}  // namespace swingmap
