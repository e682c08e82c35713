#include "app/session/history.hpp"

namespace swingmap {
namespace {

constexpr std::size_t most_undo_steps = 200;
/// Notches of the wheel that come within this many seconds are one step.
constexpr double one_move_seconds = 0.6;

}  // namespace

void History::overlook(const LiveMap& map) {
  const long opening = now_ ? now_->opening : 0;
  now_ = {map.navigator.as_asked(), map.navigator.prefers_automatic(), map.pause(), opening};
  revision_ = map.navigator.revision();
  openings_ = map.openings();
}

void History::note(const LiveMap& map) {
  if (!now_ || openings_ == 0) return overlook(map);
  const bool is_opened = map.openings() != openings_;
  // A change of the timeline may already have moved the clock.
  if (!is_opened && now_->scene.end_time == map.scene().end_time) now_->pause = map.pause();
  if (revision_ == map.navigator.revision()) return;
  const Step before = *now_;
  overlook(map);
  if (now_->scene == before.scene && now_->automatic == before.automatic) return;
  if (is_opened) now_->opening = openings_;
  const bool is_move = !is_opened && with_view_of(now_->scene, before.scene) == before.scene;
  if (!is_move || !since_move_ || since_move_->seconds() > one_move_seconds)
    past_.push_back(before);
  if (past_.size() > most_undo_steps) past_.erase(past_.begin());
  future_.clear();
  since_move_ = is_move ? std::optional(Stopwatch()) : std::nullopt;
}

void History::make(const LiveMap& map, std::function<void()> change,
                   std::function<void()> reversal) {
  note(map);
  change();
  Step& before = past_.emplace_back(*now_);
  before.arrive = std::move(reversal);
  before.leave = std::move(change);
  overlook(map);
  future_.clear();
  since_move_.reset();
}

void History::go(LiveMap& map, std::vector<Step>& from, std::vector<Step>& to) {
  note(map);
  if (from.empty()) return;
  to.push_back(*std::exchange(now_, from.back()));
  from.pop_back();
  if (now_->arrive) now_->arrive();
  to.back().arrive = now_->leave;
  to.back().leave = now_->arrive;
  const bool is_another =
      now_->opening != to.back().opening || now_->scene.end_time != to.back().scene.end_time;
  map.restore(now_->scene, now_->automatic, is_another ? std::optional(now_->pause) : std::nullopt);
  overlook(map);
  since_move_.reset();
}

}  // namespace swingmap
