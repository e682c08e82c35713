#pragma once

#include <cstddef>
#include <functional>

namespace swingmap {

/// Calls body(begin, end) on pieces that together cover 0 to count, on every allowed core.
/// `grain` is the number of items that are worth waking another thread for. It may throw
/// Cancelled; see StopSignal.
void in_parallel(std::size_t count, std::size_t grain,
                 const std::function<void(std::size_t, std::size_t)>& body);

/// The grain for light work on each cell of a field.
inline constexpr std::size_t cells_a_task = 2048;

/// Calls body(i) for every i below count.
template <class Body>
void for_each_index(std::size_t count, std::size_t grain, const Body& body) {
  in_parallel(count, grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) body(i);
  });
}

/// While one of these lives, in_parallel() does all that its thread asks for on that thread.
class OneThread {
 public:
  OneThread();
  ~OneThread();
  OneThread(const OneThread&) = delete;
  OneThread& operator=(const OneThread&) = delete;

 private:
  bool before_;
};

/// Notes the process in which a library starts its threads. A forked copy of that process has none
/// of them, and would wait for them for ever.
class ThreadOrigin {
 public:
  ThreadOrigin();
  [[nodiscard]] bool was_forked() const;

 private:
  long process_;
};

/// Limits in_parallel for the whole process; 0 allows all cores.
void limit_threads(int threads);
/// Runs `work` with a limit of its own, which no other thread feels.
void with_threads(int threads, const std::function<void()>& work);
int thread_count();

}  // namespace swingmap
