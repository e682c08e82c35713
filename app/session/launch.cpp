#include "app/session/launch.hpp"

#include "core/base/angles.hpp"
#include "core/scene/plane.hpp"

namespace swingmap {

void Launch::start(Assignments values, double from_time) {
  close();
  values_ = std::move(values);
  from_time_ = from_time;
  ++starts_;
  replay();
}

void Launch::hold(Assignments values) {
  values_ = std::move(values);
  is_held_ = true;
  clock.pause();
  clock.seek(0);
}

void Launch::replay() {
  // Until the study's length is known, the timeline need only reach past the start.
  if (!inputs_) clock.set_end(from_time_ + clock.unit);
  clock.seek(from_time_);
  clock.play();
}

void Launch::close() {
  queue_.cancel();
  clock.pause();
  values_.reset();
  mode.reset();
  inputs_.reset();
  study_.reset();
  stirred_.reset();
  map_run_.reset();
  cloud_.reset();
  twin_.reset();
  extended_to_ = 0;
  is_held_ = false;
}

void Launch::update(const Plan& map, double seconds) {
  if (!values_ || is_held_) return;
  queue_.deliver();
  const Scene centred = picked_from(map, *values_);
  clock.unit = playing_unit(map.scene);
  if (!stirred_ && !queue_.is_busy() && clock.is_near_its_end())
    extended_to_ = longer_duration(centred, clock.end());
  Inputs inputs{Subject(centred), map.kernel, map.dt.value(), 0, map.scene.engine};
  inputs.kernel.map = &maps::state;
  if (inputs_ && inputs_->subject != inputs.subject) {
    extended_to_ = 0;
    mode.reset();
    cloud_.reset();
    twin_.reset();
  }
  inputs.duration = std::max(study_duration(centred), extended_to_);
  if (inputs != inputs_) {
    inputs_ = inputs;
    compute(map, centred, inputs.duration);
  }
  if (!study_) return;
  order_company(map, centred);
  clock.tick(seconds, never, never);
  if (stirred_) extend_stirred();
}

void Launch::order_company(const Plan& map, const Scene& centred) {
  const double duration = inputs_->duration;
  if (shows_cloud && !std::exchange(cloud_ordered_, true)) {
    queue_.submit([=, this, cell = map.view.cell](const Progress& progress) {
      auto cloud = std::make_shared<const std::vector<Track>>(
          cloud_about(centred, cell, duration, progress));
      return [this, cloud] {
        if (!std::exchange(cloud_, cloud)) replay();
      };
    });
  }
  if (shows_twin && !std::exchange(twin_ordered_, true)) {
    queue_.submit([=, this](const Progress& progress) {
      const Model& model = *centred.model;
      Values values = centre_of(centred).values;
      values[model.watched.back()] +=
          twin_degrees * pi / 180 * model.units({&values, 1}).of(model.watched.back());
      auto twin = std::make_shared<const Track>(
          accurate_track(model, values, duration, smooth_interval(model, values), progress));
      return [this, twin] {
        if (!std::exchange(twin_, twin)) replay();
      };
    });
  }
}

void Launch::stir(glm::dvec2 source) {
  if (!study_) return;
  if (!stirred_) stirred_ = *study_;
  put_source(*stirred_->model, stirred_->values, source);
  stirred_->period.reset();
  Track& track = stirred_->track;
  track.states.resize(
      std::min(track.states.size(), static_cast<std::size_t>(clock.time() / track.interval) + 2));
}

void Launch::extend_stirred() {
  // The timeline keeps ahead of the clock, up to a length that is still quick to copy and plot.
  constexpr double most_samples = 1e6;
  Track& track = stirred_->track;
  if (clock.time() > 0.9 * clock.end() && clock.end() < most_samples * track.interval)
    clock.set_end(2 * clock.end());
  if (track.duration() > clock.time()) return;
  Values from = stirred_->values;
  std::copy_n(track.states.back().begin(), stirred_->model->state_size, from.begin());
  const Track more = accurate_track(
      *stirred_->model, from, clock.time() - track.duration() + track.interval, track.interval);
  track.states.insert(track.states.end(), more.states.begin() + 1, more.states.end());
}

void Launch::compute(const Plan& map, const Scene& centred, double duration) {
  queue_.cancel();
  cloud_ordered_ = twin_ordered_ = false;
  stirred_.reset();
  map_run_.reset();
  clock.set_end(duration);
  // The accurate run is shown as soon as it is ready; the map's run follows.
  queue_.submit([=, this, start = *values_](const Progress& progress) {
    validate(centred);
    auto study = std::make_shared<const Study>(study_of(centred, duration, duration, progress));
    return [=, this] {
      study_ = study;
      queue_.submit([=, this](EnginePool& engines, const Progress& run_progress) {
        auto run =
            std::make_shared<const MapRun>(map_run_of(map, start, *study, engines, run_progress));
        return [this, run] { map_run_ = run; };
      });
    };
  });
}

}  // namespace swingmap
