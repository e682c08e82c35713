#include "app/session/task_queue.hpp"

#include <utility>

#include "core/base/deep_stack.hpp"
#include "core/base/stopwatch.hpp"

namespace swingmap {

TaskQueue::TaskQueue(const Host& host, Notices& notices, GlOpener open_gl)
    : wake_(host.wake),
      notices_(notices),
      thread_([this, open = std::move(open_gl)](const std::stop_token& stop) {
        on_deep_stack([&] { run(stop, open); });
      }) {}

void TaskQueue::submit(Task task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  changed_.notify_all();
}

void TaskQueue::submit(std::function<Delivery(const Progress&)> task) {
  submit([work = std::move(task)](EnginePool& /*engines*/, const Progress& progress) {
    return work(progress);
  });
}

void TaskQueue::cancel() {
  const std::scoped_lock lock(mutex_);
  ++cancellations_;
  tasks_.clear();
  deliveries_.clear();
}

void TaskQueue::finish() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return tasks_.empty() && !working_; });
}

void TaskQueue::deliver() {
  std::unique_lock lock(mutex_);
  const std::deque<Delivery> ready = std::exchange(deliveries_, {});
  lock.unlock();
  for (const Delivery& delivery : ready) delivery();
}

bool TaskQueue::is_busy() const {
  const std::scoped_lock lock(mutex_);
  return working_ || !tasks_.empty() || !deliveries_.empty();
}

void TaskQueue::run(const std::stop_token& stop, GlOpener open_gl) {
  EnginePool engines(std::move(open_gl));
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !tasks_.empty(); }) && !stop.stop_requested()) {
    const Task task = std::move(tasks_.front());
    tasks_.pop_front();
    working_ = true;
    progress_ = 0;
    const long cancellations = cancellations_;
    lock.unlock();

    Stopwatch since_wake;
    Delivery delivery;
    try {
      const StopSignal signal(
          [&] { return stop.stop_requested() || cancellations_ != cancellations; });
      delivery = task(engines, [&](double share) {
        stop_if_asked();
        progress_ = share;
        if (since_wake.seconds() < 0.1) return;
        since_wake.lap();
        wake_();
      });
    } catch (const std::bad_alloc&) {
      delivery = [this] {
        notices_.error("There is not enough memory for that. Ask for a smaller size.");
      };
    } catch (const std::exception& error) {
      delivery = [this, message = std::string(error.what())] { notices_.error(message); };
    }
    engines.release_scratch();

    lock.lock();
    if (cancellations_ == cancellations) deliveries_.push_back(delivery);
    working_ = false;
    changed_.notify_all();
    wake_();
  }
}

}  // namespace swingmap
