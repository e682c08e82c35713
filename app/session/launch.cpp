#include "app/session/launch.hpp"

#include "core/scene/plane.hpp"

namespace swingmap {

void Launch::start(Assignments values, double from_time) {
  close();
  values_ = std::move(values);
  from_time_ = from_time;
  replay();
}

void Launch::replay() {
  // Until the study's length is known, the timeline need only reach past the start.
  if (!inputs_) clock.set_end(from_time_ + 1);
  clock.seek(from_time_);
  clock.play();
}

void Launch::close() {
  lane_.cancel();
  clock.pause();
  values_.reset();
  inputs_.reset();
  study_.reset();
  stirred_.reset();
  map_run_.reset();
  cloud_.reset();
}

void Launch::update(const Plan& map, double seconds) {
  if (!values_) return;
  lane_.deliver();
  const Scene centred = picked_from(map, *values_);
  Inputs inputs{Subject(centred), map.kernel, map.dt.value(), study_duration(centred),
                map.scene.engine};
  inputs.kernel.map = &maps::state;
  if (inputs != inputs_) {
    inputs_ = inputs;
    compute(map, centred, inputs.duration);
  }
  if (shows_cloud && !cloud_ordered_ && study_) {
    cloud_ordered_ = true;
    const glm::dvec2 cell = cell_spans(map.scene);
    lane_.submit([=, this](EnginePool& /*engines*/, const Progress& progress) {
      auto cloud = std::make_shared<const std::vector<Track>>(
          cloud_about(centred, cell, inputs.duration, progress));
      return [this, cloud] {
        cloud_ = cloud;
        replay();
      };
    });
  }
  if (study_) clock.tick(seconds, never, never);
  if (stirred_) extend_stirred();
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
  lane_.cancel();
  cloud_ordered_ = false;
  stirred_.reset();
  cloud_.reset();
  map_run_.reset();
  clock.set_end(duration);
  // The accurate run is shown as soon as it is ready; the map's run follows.
  lane_.submit([=, this, start = *values_](EnginePool& /*engines*/, const Progress& progress) {
    validate(centred);
    auto study = std::make_shared<const Study>(study_of(centred, duration, duration, progress));
    return [=, this] {
      study_ = study;
      lane_.submit([=, this](EnginePool& engines, const Progress& run_progress) {
        auto run =
            std::make_shared<const MapRun>(map_run_of(map, start, *study, engines, run_progress));
        return [this, run] { map_run_ = run; };
      });
    };
  });
}

}  // namespace swingmap
