#include "app/session/job_lane.hpp"

#include <utility>

#include "core/base/deep_stack.hpp"
#include "core/base/stopwatch.hpp"

namespace swingmap {

JobLane::JobLane(GlOpener open_gl, std::function<void()> wake, Notices& notices)
    : wake_(std::move(wake)),
      notices_(notices),
      thread_([this, open = std::move(open_gl)](const std::stop_token& stop) {
        on_deep_stack([&] { run(stop, open); });
      }) {}

void JobLane::submit(Job job) {
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  changed_.notify_all();
}

void JobLane::cancel() {
  const std::scoped_lock lock(mutex_);
  ++cancellations_;
  jobs_.clear();
  deliveries_.clear();
}

void JobLane::finish() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return jobs_.empty() && !working_; });
}

void JobLane::deliver() {
  std::unique_lock lock(mutex_);
  const std::deque<Delivery> ready = std::exchange(deliveries_, {});
  lock.unlock();
  for (const Delivery& delivery : ready) delivery();
}

bool JobLane::is_busy() const {
  const std::scoped_lock lock(mutex_);
  return working_ || !jobs_.empty() || !deliveries_.empty();
}

void JobLane::run(const std::stop_token& stop, GlOpener open_gl) {
  EnginePool engines(std::move(open_gl));
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !jobs_.empty(); }) && !stop.stop_requested()) {
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    working_ = true;
    progress_ = 0;
    const long cancellations = cancellations_;
    lock.unlock();

    Stopwatch since_wake;
    Delivery delivery;
    try {
      const StopSignal signal(
          [&] { return stop.stop_requested() || cancellations_ != cancellations; });
      delivery = job(engines, [&](double share) {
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
