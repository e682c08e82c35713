#include "app/session/slice_orbits.hpp"

namespace swingmap {

void SliceOrbits::follow(Scene scene, const SectionOrder& order) {
  constexpr std::size_t most_orbits = 128;
  constexpr double natural_times = 4000;
  if (!return_to_slice(scene) || scene.model->drive_period(centre_of(scene).values)) return;
  scene.angle_unit = AngleUnit::radians;
  scene.skip = {};
  scene.time = Number(natural_times * natural_tick(scene));
  queue_.submit([this, scene, order](const Progress& progress) {
    return [this, plot = section_report(scene, order, progress).plots.front()] {
      for (const Series& series : plot.series) {
        if (!series.points.empty())
          orbits_.push_back({"", pin_colour(colours_used_++), series.points});
      }
      while (orbits_.size() > most_orbits) orbits_.pop_front();
    };
  });
}

void SliceOrbits::fill(const LiveMap& map) {
  follow(with_few_starts(map.navigator.framed(map.plan().size())), {});
}

void SliceOrbits::clear() {
  queue_.cancel();
  orbits_.clear();
}

void SliceOrbits::update(const Scene& scene, const Launch& launch) {
  if (const decltype(slice_) now{scene.model, scene.axes, centre_of(scene).off_axes(),
                                 scene.energy};
      std::exchange(slice_, now) != now)
    clear();
  queue_.deliver();
  if (!launch.is_open() || std::exchange(launches_, launch.starts()) == launch.starts() ||
      !centred_on(scene, launch.values()).energy)
    return;
  SectionOrder order;
  order.starts = {launch.values()};
  follow(scene, order);
}

}  // namespace swingmap
