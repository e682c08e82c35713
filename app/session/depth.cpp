#include "app/session/depth.hpp"

#include "core/compute/studies/spread.hpp"

namespace swingmap {

void Depth::update(LiveMap& map, History& history, double seconds) {
  const bool is_opened = std::exchange(openings_, map.openings()) != map.openings();
  is_easing_ = false;
  if (is_opened || !map.scene().map->deepens || map.has_history()) {
    release();
    log_range_.reset();
    keeps_time_ = is_opened && map.scene().map->deepens;
    return;
  }
  const MapFrame* const shown = map.shown_of_plan();
  if (shown != nullptr && shown->survey.sounding && shown->survey.sounding != sounded_) {
    sounded_ = shown->survey.sounding;
    const bool is_users =
        set_to_ && (map.playback.end() != *set_to_ || map.playback.time() != *set_to_);
    if (!is_users && !keeps_time_) {
      // It is part of the move that led here, and no step of its own to undo.
      history.note(map);
      map.set("end-time", Number(sounded_->depth).text());
      history.overlook(map);
    }
    if (!is_users && (!keeps_time_ || map.playback.is_playing())) {
      map.playback.pause();
      map.playback.seek(map.playback.end());
    }
    if (!is_users) set_to_ = map.playback.end();
    keeps_time_ = false;
  }
  ease_colours(map, seconds);
}

void Depth::ease_colours(LiveMap& map, double seconds) {
  constexpr double easing_seconds = 0.15;
  if (!sounded_ && map.spread()) return;
  // Until the first view has been sounded, it is sketched to a short time.
  Spread spread = sounded_ ? shore_spread(*sounded_, map.playback.end())
                           : shore_spread({}, 20 * map.plan().kernel.units.short_run());
  const glm::dvec2 wanted =
      glm::log(glm::dvec2((*spread.fitted)[0].value(), (*spread.fitted)[1].value()));
  log_range_ = glm::mix(wanted, log_range_.value_or(wanted), std::exp(-seconds / easing_seconds));
  is_easing_ = glm::distance(*log_range_, wanted) > 0.02;
  if (is_easing_)
    spread.fitted = {Number(std::exp(log_range_->x)), Number(std::exp(log_range_->y))};
  if (spread != map.spread()) map.set_spread(spread);
}

}  // namespace swingmap
