#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "app/session/notices.hpp"
#include "core/base/progress.hpp"
#include "core/compute/choice/engine_pool.hpp"

namespace swingmap {

/// What background work needs from the window.
struct Host {
  /// Called on the window's thread, once for each thread that may want GL.
  std::function<GlOpener()> gl_for_a_thread;
  /// Asks for a frame, from any thread.
  std::function<void()> wake;
};

/// A thread that does tasks one after another, with engines of its own.
class TaskQueue {
 public:
  /// What to do with a task's result, back on the window's thread.
  using Delivery = std::function<void()>;
  using Task = std::function<Delivery(EnginePool&, const Progress&)>;

  /// A task's exception becomes an error among `notices`.
  TaskQueue(const Host& host, Notices& notices, GlOpener open_gl = nullptr);

  void submit(Task task);
  /// For a task that needs no engines.
  void submit(std::function<Delivery(const Progress&)> task);
  /// Stops the running task and drops the rest, with any results not yet delivered.
  void cancel();
  /// Waits for every task.
  void finish();
  void deliver();

  [[nodiscard]] bool is_busy() const;
  [[nodiscard]] double progress() const { return progress_; }

 private:
  void run(const std::stop_token& stop, GlOpener open_gl);

  std::function<void()> wake_;
  Notices& notices_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Task> tasks_;
  std::deque<Delivery> deliveries_;
  bool working_ = false;
  std::atomic<long> cancellations_ = 0;
  std::atomic<double> progress_ = 0;
  std::jthread thread_;  // Last, so that it stops before the rest goes.
};

}  // namespace swingmap
