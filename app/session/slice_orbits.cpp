#include "app/session/slice_orbits.hpp"

namespace swingmap {

void SliceOrbits::follow(Scene scene, std::vector<Assignments> starts) {
  constexpr double natural_times = 4000;
  drop_if_stale(scene);
  if (!return_to_slice(scene) || scene.model->drive_period(centre_of(scene).values)) return;
  std::erase_if(starts, [&](const Assignments& start) {
    const Scene one = centred_on(scene, start);
    return !one.energy || !centre_of(one).exists || std::ranges::count(starts_, start) > 0;
  });
  if (starts.empty()) return;
  starts_.insert(starts_.end(), starts.begin(), starts.end());
  while (starts_.size() > most_slice_orbits) starts_.erase(starts_.begin());
  SectionOrder order;
  order.starts = std::move(starts);
  scene.angle_unit = AngleUnit::radians;
  scene.skip = {};
  scene.time = Number(natural_times * natural_tick(scene));
  queue_.submit([this, scene, order](const Progress& progress) {
    return [this, plot = section_report(scene, order, progress).plots.front()] {
      for (const Series& series : plot.series) {
        if (!series.points.empty())
          orbits_.push_back({"", pin_colour(colours_used_++), series.points});
      }
      while (orbits_.size() > most_slice_orbits) orbits_.pop_front();
    };
  });
}

void SliceOrbits::fill(const LiveMap& map) {
  const Scene few = with_few_starts(map.navigator.framed(map.plan().size()));
  std::vector<Assignments> starts;
  for (const Cell cell : cells_of(few.size)) starts.push_back(start_of(few, cell, false));
  follow(map.scene(), std::move(starts));
}

void SliceOrbits::clear() {
  queue_.cancel();
  orbits_.clear();
  starts_.clear();
  colours_used_ = 0;
}

void SliceOrbits::drop_if_stale(const Scene& scene) {
  if (const decltype(slice_) now{scene.model, scene.axes, centre_of(scene).off_axes(),
                                 scene.energy};
      std::exchange(slice_, now) != now)
    clear();
}

void SliceOrbits::update(const Scene& scene, const Launch& launch) {
  drop_if_stale(scene);
  queue_.deliver();
  if (launch.is_open() && std::exchange(launches_, launch.starts()) != launch.starts())
    follow(scene, {launch.values()});
}

}  // namespace swingmap
