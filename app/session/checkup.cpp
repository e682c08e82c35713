#include "app/session/checkup.hpp"

#include "core/compute/studies/spread.hpp"

namespace swingmap {

void Checkup::update(LiveMap& map) {
  if (checked_ && checked_.get() != &map.plan()) {
    queue_.cancel();
    if (!checked_->same_motion(map.plan())) drift_.reset();
    checked_.reset();
  }
  queue_.deliver();
  const MapFrame* const shown = map.shown_of_plan();
  if (checked_ || shown == nullptr || !shown->is_complete() || map.is_stirred()) return;
  checked_ = shown->request.plan;
  queue_.submit([this, &map, plan = checked_](const Progress& /*progress*/) {
    return [this, &map, drift = drift_of(*plan, plan->scene.last_time()),
            spread = plan->scene.map->deepens ? std::nullopt : spread_of({&plan->scene, 1})] {
      if (drift && !drift_) notices_.say(drift->what + " The Physics tab can mend that.");
      drift_ = drift;
      if (!map.scene().map->deepens) map.set_spread(spread);
    };
  });
}

void Checkup::mend(LiveMap& map) const {
  if (!drift_) return;
  map.edit([&](Scene& scene) { apply_given(scene, drift_->remedy, {}); });
}

}  // namespace swingmap
