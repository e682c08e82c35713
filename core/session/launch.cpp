#include "core/session/launch.hpp"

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
  map_run_.reset();
  cloud_.reset();
}

void Launch::update(const Plan& map, double seconds) {
  if (!values_) return;
  lane_.deliver();
  const Scene centred = picked_from(map, *values_);
  Inputs inputs{Subject(centred), map.kernel, map.dt.value(), study_duration(centred),
                map.scene.engine};
  inputs.kernel.map = MapKind::state;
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
}

void Launch::compute(const Plan& map, const Scene& centred, double duration) {
  lane_.cancel();
  cloud_ordered_ = false;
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
