#include "core/base/parallel.hpp"

#include <tbb/blocked_range.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <optional>
#include <thread>
#include <utility>

#include "core/base/progress.hpp"
#include "core/base/thread_caches.hpp"

#ifdef _WIN32
#include <process.h>
#else
#include <unistd.h>
#endif

namespace swingmap {
namespace {

thread_local bool works_alone = false;

bool has_lost_workers() {
  static const ThreadOrigin origin;
  return origin.was_forked();
}

}  // namespace

ThreadOrigin::ThreadOrigin() : process_(getpid()) {}
bool ThreadOrigin::was_forked() const { return getpid() != process_; }

OneThread::OneThread() : before_(std::exchange(works_alone, true)) {}
OneThread::~OneThread() { works_alone = before_; }

void in_parallel(std::size_t count, std::size_t grain,
                 const std::function<void(std::size_t, std::size_t)>& body) {
  stop_if_asked();
  if (count <= grain || works_alone || has_lost_workers()) return body(0, count);
#ifdef __SANITIZE_THREAD__
  // ThreadSanitizer can't see how the packaged TBB orders its tasks, but it can see a thread.
  const std::jthread other(body, 0, count / 2);
  body(count / 2, count);
#else
  const std::function<bool()> is_raised = StopSignal::current();
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain),
                    [&](const tbb::blocked_range<std::size_t>& piece) {
                      const ThreadCaches caches;
                      const StopSignal signal(is_raised);
                      stop_if_asked();
                      body(piece.begin(), piece.end());
                    });
#endif
}

void limit_threads(int threads) {
  static std::optional<tbb::global_control> limit;
  limit.reset();
  if (threads > 0) limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
}

void with_threads(int threads, const std::function<void()>& work) {
  if (threads == 0 || threads >= thread_count()) return work();
  tbb::task_arena(threads).execute(work);
}

int thread_count() {
  if (has_lost_workers()) return 1;
  const auto allowed =
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return std::min(static_cast<int>(allowed), tbb::this_task_arena::max_concurrency());
}

}  // namespace swingmap
