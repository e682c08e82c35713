#include "app/live/simulation.hpp"

#include <algorithm>

#include "app/live/history_field.hpp"
#include "app/live/kernel_warmer.hpp"
#include "app/live/live_field.hpp"
#include "app/live/shore_field.hpp"
#include "core/base/deep_stack.hpp"
#include "core/base/error.hpp"
#include "core/base/stopwatch.hpp"

namespace swingmap {
namespace {

/// Seconds of work between looks at what is wanted.
constexpr double catch_up_slice = 0.016;
constexpr double longest_play = 0.2;
/// Each picture costs a frame in the window, which may come out of the same cores.
constexpr double shortest_between_previews = 0.045;
constexpr double longest_between_previews = 0.25;
constexpr double seconds_between_counts = 0.5;
constexpr int most_resets_running = 3;

/// The part of a Simulation that belongs to its thread.
class Worker {
 public:
  explicit Worker(GlOpener open_gl) : engines_(std::move(open_gl)) {}

  [[nodiscard]] bool has_work(const MapRequest& request, const Readback& readback) const {
    if (request.plan != done_.plan || request.has_history != done_.has_history) return true;
    return field_ && (request != done_ || readback != read_ || field_->has_work());
  }

  /// One slice of work, and a frame if one is due.
  std::shared_ptr<MapFrame> work(const MapRequest& request, const Readback& readback) {
    try {
      const MapRequest before = done_;
      const bool was_complete = field_ && field_->is_complete();
      if (field_ && readback.hovered && done_.plan && done_.plan->size().holds(*readback.hovered))
        field_->focus = as_vector(*readback.hovered) / as_vector(done_.plan->size());
      advance(request);
      const bool is_news = done_ != before || was_complete != field_->is_complete();
      if (is_news) since_news_.lap();
      const double pause = field_->is_complete()
                               ? longest_between_previews
                               : std::clamp(since_news_.seconds(), shortest_between_previews,
                                            longest_between_previews);
      has_changed_ = has_changed_ || is_news || !was_complete;
      const bool is_due = is_news || readback != read_ || !field_->has_work() ||
                          since_frame_.seconds() > std::max(pause, 6 * frame_seconds_);
      return is_due ? describe(readback) : nullptr;
    } catch (const GpuReset& reset) {
      return recover(request, reset);
    } catch (const std::bad_alloc&) {
      return give_up(request,
                     "There is not enough memory for this many pendulums. Make the cells larger.",
                     true);
    } catch (const GpuFull& error) {
      return give_up(request, error.what(), true);
    } catch (const std::exception& error) {
      return give_up(request, error.what());
    }
  }

  KernelWarmer& warmer() { return warmer_; }

 private:
  void drop_field(const MapRequest& request) {
    if (field_) earlier_steps_ += field_->steps();
    field_.reset();
    done_ = {nullptr, 0, -1, request.has_history};
  }

  void choose_engine(const MapRequest& request) {
    const Plan& plan = *request.plan;
    Engine& engine = engines_.engine_for(plan, Workload::in_window(plan));
    if (&engine != engine_ || !done_.plan || plan.kernel != done_.plan->kernel ||
        plan.size() != done_.plan->size())
      engines_.release_scratch();
    // Engines round differently, so one can't carry on another's pendulums.
    if (field_ && &engine != engine_ && !field_->move_to(engine)) drop_field(request);
    engine_ = &engine;
    if (field_) return;
    if (request.has_history) {
      field_ = std::make_unique<HistoryField>(engine);
    } else if (plan.kernel.map->deepens) {
      field_ = std::make_unique<ShoreField>(engine);
    } else {
      field_ = std::make_unique<LiveField>(engine);
    }
  }

  void advance(const MapRequest& request) {
    if (request.has_history != done_.has_history ||
        (done_.plan && request.plan->kernel.map->deepens != done_.plan->kernel.map->deepens) ||
        (request.has_history && request.openings != done_.openings))
      drop_field(request);
    if (request.plan != done_.plan) choose_engine(request);
    field_->show(request.plan, request.presentation);
    const Stopwatch playing;
    if (request.seeks != done_.seeks || request.time < field_->time()) {
      field_->jump_to(request.time);
    } else if (request.time > field_->time()) {
      field_->play_toward(request.time, longest_play);
    }
    if (request.pluck != done_.pluck && done_.plan) field_->pluck(request.pluck);
    // Late cells get at least half the time, or they might never catch up. Smoothing waits until
    // the picture without it has been shown.
    const bool smooths = request == done_ && field_->has_work();
    if (smooths || !field_->is_complete())
      field_->catch_up(std::max(catch_up_slice, playing.seconds()));
    // Last, so that the first picture does not share the cores with it.
    if (field_->is_complete() && !request.plan->kernel.map->deepens)
      warmer_.warm(*engine_, request.plan->kernel);
    done_ = request;
    done_.time = field_->time();
  }

  std::shared_ptr<MapFrame> describe(const Readback& readback) {
    since_frame_.lap();
    auto frame = std::make_shared<MapFrame>(MapFrame{done_, field_->picture(readback.colours),
                                                     field_->grid_size(), field_->exact_share(),
                                                     field_->smoothing(), field_->survey_status()});
    const bool rests = done_.presentation.speed == 0;
    if (has_changed_ &&
        ((rests && field_->is_complete()) || since_count_.seconds() > seconds_between_counts)) {
      blown_up_ = field_->count_blown_up();
      is_flat_ = rests && field_->is_flat();
      counted_ = done_.plan;
      has_changed_ = false;
      since_count_.lap();
    }
    frame->blown_up = counted_ == done_.plan ? blown_up_ : 0;
    frame->is_flat = counted_ == done_.plan && is_flat_;
    if (readback.hovered && done_.plan->size().holds(*readback.hovered))
      frame->hovered = field_->values_of(*readback.hovered);
    if (!readback.values || done_ != valued_ || !values_are_whole_) values_.reset();
    if (readback.values && !values_) {
      values_ = std::make_shared<const Field>(field_->values());
      valued_ = done_;
      values_are_whole_ = field_->is_complete();
    }
    frame->values = values_;
    const Planes* const colours = frame->picture.colours.get();
    if (readback.colours && colours != nullptr)
      frame->colours = std::make_shared<const Image>(colours->image(colours->area));
    // The window's context may draw the picture only once it is finished.
    engine_->finish();
    frame->steps = earlier_steps_ + field_->steps();
    frame->engine = engine_->name();
    frame->remark = engines_.remark();
    read_ = readback;
    resets_ = 0;
    frame_seconds_ = since_frame_.lap();
    return frame;
  }

  std::shared_ptr<MapFrame> recover(const MapRequest& request, const GpuReset& reset) {
    if (++resets_ > most_resets_running) return give_up(request, reset.what());
    drop_field(request);
    values_.reset();
    if (engine_ != nullptr) engine_->recover();
    return nullptr;
  }

  std::shared_ptr<MapFrame> give_up(const MapRequest& request, const std::string& reason,
                                    bool needs_room = false) {
    drop_field(request);
    done_.plan = request.plan;
    return std::make_shared<MapFrame>(
        MapFrame{.request = request, .error = reason, .needs_room = needs_room});
  }

  EnginePool engines_;
  KernelWarmer warmer_;
  Engine* engine_ = nullptr;
  double earlier_steps_ = 0;
  std::unique_ptr<MovingField> field_;
  MapRequest done_{nullptr, 0, -1};
  Readback read_;
  int resets_ = 0;
  Stopwatch since_frame_;
  Stopwatch since_news_;
  double frame_seconds_ = 0;

  // What takes a pass over every cell is not found again for every frame.
  bool has_changed_ = false;
  Stopwatch since_count_;
  std::shared_ptr<const Plan> counted_;
  std::size_t blown_up_ = 0;
  bool is_flat_ = false;
  std::shared_ptr<const Field> values_;
  MapRequest valued_;
  bool values_are_whole_ = false;
};

}  // namespace

Simulation::Simulation(GlOpener open_gl, std::function<void()> on_frame)
    : on_frame_(std::move(on_frame)),
      thread_([this, open = std::move(open_gl)](const std::stop_token& stop) {
        on_deep_stack([&] { run(stop, open); });
      }) {}

void Simulation::request(const MapRequest& request, const Readback& readback) {
  const std::scoped_lock lock(mutex_);
  if (request == request_ && readback == readback_) return;
  request_ = request;
  readback_ = readback;
  changed_.notify_one();
}

std::shared_ptr<const MapFrame> Simulation::latest() const {
  const std::scoped_lock lock(mutex_);
  return frame_;
}

void Simulation::publish(std::shared_ptr<const MapFrame> frame) {
  {
    const std::scoped_lock lock(mutex_);
    frame_.swap(frame);
  }
  on_frame_();
}

void Simulation::run(const std::stop_token& stop, GlOpener open_gl) {
  const StopSignal signal([&] { return stop.stop_requested(); });
  Worker worker(std::move(open_gl));
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    const auto is_due = [&] {
      return worker.has_work(request_, readback_) || worker.warmer().is_waiting();
    };
    if (!changed_.wait(lock, stop, is_due)) return;
    const MapRequest request = request_;
    const Readback readback = readback_;
    lock.unlock();
    if (auto frame = worker.has_work(request, readback) ? worker.work(request, readback) : nullptr)
      publish(std::move(frame));
    worker.warmer().warm_next();
  }
}

}  // namespace swingmap
