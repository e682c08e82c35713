#include "app/live/simulation.hpp"

#include <algorithm>
#include <atomic>

#include "app/live/history_field.hpp"
#include "app/live/kernel_warmer.hpp"
#include "app/live/live_field.hpp"
#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/base/stopwatch.hpp"
#include "core/base/thread_caches.hpp"

namespace swingmap {
namespace {

/// Seconds of work between looks at the wish.
constexpr double catch_up_slice = 0.016;
constexpr double longest_play = 0.2;
/// Each picture costs a copy here and a frame in the window, which come out of the same cores.
constexpr double seconds_between_previews = 0.045;

bool same_shape(const Plan& a, const Plan& b) {
  return a.kernel == b.kernel && a.size() == b.size();
}

/// Lends out Sights and takes them back, since fresh memory for a large field is slow to get.
class SightPool : public std::enable_shared_from_this<SightPool> {
 public:
  std::shared_ptr<Sight> take() {
    const std::scoped_lock lock(mutex_);
    if (!spare_) spare_ = std::make_unique<Sight>();
    return {spare_.release(), [pool = shared_from_this()](Sight* sight) {
              const std::scoped_lock returning(pool->mutex_);
              pool->spare_.reset(sight);
            }};
  }

 private:
  std::mutex mutex_;
  std::unique_ptr<Sight> spare_;
};

/// The part of a Simulation that belongs to its thread.
class Worker {
 public:
  explicit Worker(GlOpener open_gl) : engines_(std::move(open_gl)) {}

  [[nodiscard]] bool has_work(const Wish& wish) const {
    if (wish.plan != done_.plan || wish.has_history != done_.has_history) return true;
    return engine_ != nullptr && (wish != done_ || !field_->is_complete());
  }

  /// One slice of work, and a Sight if one is due.
  std::shared_ptr<Sight> work(const Wish& wish) {
    try {
      const Wish before = done_;
      advance(wish);
      const bool due =
          done_ != before || field_->is_complete() ||
          since_sight_.seconds() > std::max(seconds_between_previews, 8 * copy_seconds_);
      return due ? describe() : nullptr;
    } catch (const std::bad_alloc&) {
      return give_up(
          wish, "There is not enough memory for this many pendulums. Make the cells larger.", true);
    } catch (const GpuFull& error) {
      return give_up(wish, error.what(), true);
    } catch (const std::exception& error) {
      return give_up(wish, error.what());
    }
  }

  KernelWarmer& warmer() { return warmer_; }

 private:
  void start_afresh(bool has_history) {
    earlier_steps_ += field_->meter().steps();
    field_ = has_history ? std::unique_ptr<MovingField>(std::make_unique<HistoryField>())
                         : std::make_unique<LiveField>();
    engine_ = nullptr;
    done_ = {nullptr, 0, -1, has_history};
  }

  void advance(const Wish& wish) {
    if (wish.has_history != done_.has_history ||
        (wish.has_history && wish.openings != done_.openings)) {
      start_afresh(wish.has_history);
    }
    if (wish.plan != done_.plan) {
      Engine& engine = engines_.engine_for(*wish.plan);
      // Engines round differently, so one can't carry on another's pendulums.
      if (&engine != engine_ && engine_ != nullptr) field_->forget();
      if (&engine != engine_ || !same_shape(*wish.plan, *done_.plan)) engines_.release_scratch();
      engine_ = &engine;
      field_->show(wish.plan);
    }
    const Stopwatch playing;
    if (wish.seeks != done_.seeks || wish.time < field_->time()) {
      field_->jump_to(wish.time);
    } else if (wish.time > field_->time()) {
      field_->play_toward(wish.time, *engine_, longest_play);
    }
    if (wish.pluck != done_.pluck && done_.plan) field_->pluck(wish.pluck);
    // Late cells get at least half the time, or they might never catch up.
    if (!field_->is_complete())
      field_->catch_up(*engine_, std::max(catch_up_slice, playing.seconds()));
    // Last, so that the first picture does not share the cores with it.
    if (field_->is_complete()) warmer_.warm(*engine_, wish.plan->kernel);
    done_ = wish;
    done_.time = field_->time();
  }

  std::shared_ptr<Sight> describe() {
    since_sight_.lap();
    std::shared_ptr<Sight> sight = sights_->take();
    const Field& field = field_->field();
    // A spare of another length may be far larger than this field needs.
    const bool fits = sight->field.values.size() == field.values.size();
    Field copy = fits ? std::move(sight->field) : Field();
    copy.size = field.size;
    copy.channels = field.channels;
    copy.values.resize(field.values.size());
    std::atomic<std::size_t> blown = 0;
    in_parallel(field.size.count(), 1 << 16, [&](std::size_t begin, std::size_t end) {
      const std::size_t n = field.channels;
      std::copy_n(&field.values[begin * n], (end - begin) * n, &copy.values[begin * n]);
      std::size_t found = 0;
      for (std::size_t i = begin; i < end; ++i) found += is_blown_up(field.values[i * n]) ? 1 : 0;
      blown += found;
    });
    *sight = {done_,
              std::move(copy),
              field_->exact_share(),
              field_->survey_status(),
              blown,
              earlier_steps_ + field_->meter().steps(),
              engine_->name(),
              engines_.remark(),
              ""};
    copy_seconds_ = since_sight_.lap();
    return sight;
  }

  std::shared_ptr<Sight> give_up(const Wish& wish, const std::string& reason,
                                 bool needs_room = false) {
    start_afresh(wish.has_history);
    done_.plan = wish.plan;
    auto sight = std::make_shared<Sight>();
    sight->wish = wish;
    sight->error = reason;
    sight->needs_room = needs_room;
    return sight;
  }

  EnginePool engines_;
  KernelWarmer warmer_;
  Engine* engine_ = nullptr;
  double earlier_steps_ = 0;
  std::unique_ptr<MovingField> field_ = std::make_unique<LiveField>();
  Wish done_{nullptr, 0, -1};
  std::shared_ptr<SightPool> sights_ = std::make_shared<SightPool>();
  Stopwatch since_sight_;
  double copy_seconds_ = 0;
};

}  // namespace

Simulation::Simulation(GlOpener open_gl, std::function<void()> on_sight)
    : on_sight_(std::move(on_sight)),
      thread_([this, open = std::move(open_gl)](const std::stop_token& stop) { run(stop, open); }) {
}

void Simulation::request(const Wish& wish) {
  const std::scoped_lock lock(mutex_);
  if (wish == wish_) return;
  wish_ = wish;
  changed_.notify_one();
}

std::shared_ptr<const Sight> Simulation::latest() const {
  const std::scoped_lock lock(mutex_);
  return sight_;
}

void Simulation::publish(std::shared_ptr<const Sight> sight) {
  {
    const std::scoped_lock lock(mutex_);
    sight_.swap(sight);
  }
  on_sight_();
}

void Simulation::run(const std::stop_token& stop, GlOpener open_gl) {
  const ThreadCaches caches;
  Worker worker(std::move(open_gl));
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    const auto is_due = [&] { return worker.has_work(wish_) || worker.warmer().is_waiting(); };
    if (!changed_.wait(lock, stop, is_due)) return;
    const Wish wish = wish_;
    lock.unlock();
    if (auto sight = worker.has_work(wish) ? worker.work(wish) : nullptr) publish(std::move(sight));
    worker.warmer().warm_next();
  }
}

}  // namespace swingmap
