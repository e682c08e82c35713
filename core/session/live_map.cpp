#include "core/session/live_map.hpp"

#include <utility>

#include "core/base/error.hpp"
#include "core/draw/miniatures.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {

LiveMap::LiveMap(const Host& host, Notices& notices)
    : notices_(notices), simulation_(host.gl_for_a_thread(), host.wake) {
  request();
}

bool LiveMap::edit(const std::function<void(Scene&)>& change) {
  try {
    Scene changed = scene();
    change(changed);
    navigator.set_scene(Plan(std::move(changed)).scene);
    playback.set_end(scene().last_time());
    return true;
  } catch (const InputError& error) {
    notices_.error(error.what());
    return false;
  }
}

bool LiveMap::set(std::string_view setting, std::string_view text) {
  return edit([&](Scene& changed) {
    blaming(setting, [&] { find_setting(setting).read(changed, text); });
  });
}

void LiveMap::open(Scene opened, bool play_from_start) {
  // The clock keeps the time here, so the scene's own stays at 0.
  const double time = opened.time.value();
  const bool has_end = opened.end_time && opened.end_time->value() >= time;
  if (!has_end) opened.end_time = time > 0 ? opened.time : Scene().time;
  opened.time = Number(0.0);
  if (!edit([&](Scene& changed) { changed = opened; })) return;
  playback.pause();
  playback.seek(play_from_start ? 0 : time);
  if (play_from_start) playback.play();
}

void LiveMap::extend() {
  if (set("end-time", Number(std::max(1.0, 2 * playback.end())).text())) playback.play();
}

void LiveMap::update(double seconds) {
  if (const std::shared_ptr<const Sight> latest = simulation_.latest()) {
    error_ = latest->error;
    if (error_.empty() && (!sight_ || latest->remark != sight_->remark))
      notices_.say(latest->remark);
    if (error_.empty()) sight_ = latest;
  }
  if (!error_.empty()) playback.pause();
  const bool shows_this_run = sight_ && sight_->wish.seeks == playback.seeks();
  playback.tick(seconds, shows_this_run ? sight_->wish.time : 0, plan_->dt.value());

  // A long gap between frames means that nothing was running.
  if (sight_ && since_count_.seconds() > 0.5) {
    const double steps = sight_->steps - std::exchange(counted_steps_, sight_->steps);
    const double elapsed = since_count_.lap();
    if (steps > 0 && (elapsed < 1 || seconds < 0.3)) steps_a_second_ = steps / elapsed;
  }
}

void LiveMap::request() {
  if (revision_ != navigator.revision()) {
    revision_ = navigator.revision();
    try {
      plan_ = std::make_shared<const Plan>(navigator.filled());
    } catch (const InputError& error) {
      notices_.error(error.what());
    }
    playback.set_end(plan_->scene.last_time());
    if (!colouring_ || !colouring_->suits(plan_->scene)) {
      colouring_ = std::make_shared<const Colouring>(plan_->scene);
    }
  }
  simulation_.request({plan_, playback.time(), playback.seeks()});
}

bool LiveMap::is_settled() const {
  return sight_ && sight_->is_complete() && revision_ == navigator.revision() &&
         sight_->wish == Wish{plan_, playback.time(), playback.seeks()};
}

bool LiveMap::shows_miniatures() const {
  return scene().map == MapKind::state && navigator.shown_cell_size() >= least_miniature;
}

Scene LiveMap::timed(Scene scene) const {
  // 0.7000000000000001 from counting steps means 0.7.
  const Number tidy(Number::parse(fmt::format("{:.15g}", playback.time())).value());
  scene.time =
      moment_at(playback.time(), plan_->dt.value()).rest == 0 ? tidy : Number(playback.time());
  if (scene.end_time && scene.end_time->value() == scene.time.value()) scene.end_time.reset();
  return scene;
}

}  // namespace swingmap
