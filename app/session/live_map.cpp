#include "app/session/live_map.hpp"

#include <utility>

#include "app/live/history_field.hpp"
#include "app/session/gallery.hpp"
#include "core/base/error.hpp"
#include "core/scene/plane.hpp"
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
    // The window draws a chain or mesh from its state.
    if (changed.model->is_drawn()) changed.map = &maps::state;
    navigator.set_scene(Plan(std::move(changed)).to_draw().scene);
    set_timeline();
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

void LiveMap::open(Scene opened, bool play_from_start, std::optional<bool> automatic) {
  // The clock keeps the time here, so the scene's own stays at 0.
  const double time = opened.time.value();
  const bool has_end = opened.end_time && opened.end_time->value() >= time;
  if (!has_end) opened.end_time = time > 0 ? opened.time : Scene().time;
  opened.time = Number(0.0);
  opened.twin.reset();
  opened.orbits.clear();
  const bool was_automatic = navigator.prefers_automatic();
  navigator.set_automatic(false);
  if (!edit([&](Scene& changed) { changed = opened; }))
    return navigator.set_automatic(was_automatic);
  stop_stirring();
  navigator.set_automatic(automatic.value_or(opened.size == Scene().size));
  const bool can_stir = is_on_plane(scene()) && scene().map->is_state() && !is_coupled(scene());
  resume({play_from_start ? 0 : time, play_from_start, play_from_start && can_stir});
}

void LiveMap::resume(Pause pause) {
  stop_stirring();
  is_just_opened_ = true;
  ++openings_;
  if (pause.is_stirred) return start_stirring();
  set_timeline();
  playback.pause();
  playback.seek(pause.time);
  if (pause.is_playing) playback.play();
}

void LiveMap::restore(const Scene& earlier, bool automatic, std::optional<Pause> pause) {
  const bool regrids = earlier.size != scene().size || automatic != navigator.prefers_automatic() ||
                       is_coupled(earlier) != is_coupled(scene());
  if (regrids) navigator.set_automatic(false);
  edit([&](Scene& changed) { changed = earlier; });
  if (regrids) navigator.set_automatic(automatic);
  if (pause) resume(*pause);
}

void LiveMap::travel(bool forward) {
  if (const auto left = forward ? navigator.forward(pause()) : navigator.back(pause()))
    resume(*left);
}

void LiveMap::make_room(const MapFrame& shown) {
  if (shown.request.plan != plan_ || revision_ != navigator.revision()) return;
  constexpr int fewest = 16;
  const int across = scene().volume.value_or(navigator.resolution());
  if (across < 2 * fewest || scene().model->is_drawn()) return;
  if (scene().volume) {
    set("volume", std::to_string(across / 2));
  } else {
    navigator.set_resolution(across / 2);
  }
  notices_.error(fmt::format("Memory ran out, so the resolution is now {} cells, not {}.",
                             across / 2, across));
}

void LiveMap::extend() {
  if (has_history()) return;
  if (set("end-time", Number(std::max(playback.unit, 2 * playback.end())).text())) playback.play();
}

void LiveMap::set_timeline() {
  constexpr double a_day = 86400;
  playback.unit = playing_unit(scene());
  playback.set_end(has_history() ? a_day : scene().last_time());
}

void LiveMap::start_stirring() {
  const auto lay_out = [](Scene& changed) {
    if (!is_on_plane(changed)) {
      stand_on_plane(changed);
      changed.size.columns = changed.size.rows;
    }
    changed.map = &maps::state;
    changed.coupling = {};
    if (changed.precision == Precision::deep) changed.precision = Precision::automatic;
  };
  if (!edit(lay_out)) return;
  // A history is played whole, so it gets a grid that can be.
  if (navigator.is_automatic()) navigator.set_resolution(Scene().size.rows);
  navigator.set_locked(true);
  stirred_ = {navigator.filled(), scene().size};
  holds_source = true;
  revision_ = -1;
  set_timeline();
  playback.restart();
}

void LiveMap::stop_stirring() {
  if (!std::exchange(stirred_, std::nullopt)) return;
  navigator.set_locked(false);
  holds_source = false;
  revision_ = -1;
  set_timeline();
  playback.restart();
}

void LiveMap::keep_stirring() {
  const bool suits = is_on_plane(scene()) && scene().map->is_state() &&
                     scene().precision != Precision::deep && !is_coupled(scene());
  if (!stirred_ || (suits && navigator.is_locked())) return;
  // A new cell size unlocks the grid only to resample it.
  if (suits && scene().size != stirred_->chosen) return start_stirring();
  stop_stirring();
}

Scene LiveMap::scene_to_show() const {
  Scene shown = navigator.filled();
  // The chaos is faded only where cells are colours that follow from their starts.
  if (stirred_ || shows_miniatures()) shown.fade = {};
  shown.cell_size = std::min(shown.cell_size, least_miniature - 1);
  if (!stirred_) return shown;
  shown.size = stirred_->grid.size;
  shown.width = stirred_->grid.width;
  shown.height = stirred_->grid.height;
  if (shown.precision == Precision::automatic) shown.precision = Precision::single;
  return shown;
}

void LiveMap::update(double seconds) {
  if (const std::shared_ptr<const MapFrame> latest = simulation_.latest()) {
    error_ = latest->error;
    if (latest->needs_room) make_room(*latest);
    if (error_.empty() && (!shown_ || latest->remark != shown_->remark))
      notices_.say(latest->remark);
    if (error_.empty()) shown_ = latest;
  }
  if (!error_.empty()) playback.pause();
  const bool shows_this_run = shown_ && shown_->request.seeks == playback.seeks();
  playback.tick(seconds, shows_this_run ? shown_->time() : 0, plan_->dt.value());

  // Suspending the computer may have erased the GPU's memory.
  if (since_check_.lap() > 2) ++readback.checks;

  // A long gap between frames means that nothing was running.
  if (shown_ && since_count_.seconds() > 0.5) {
    const double steps = shown_->steps - std::exchange(counted_steps_, shown_->steps);
    const double elapsed = since_count_.lap();
    if (steps > 0 && (elapsed < 1 || seconds < 0.3)) steps_a_second_ = steps / elapsed;
  }
}

void LiveMap::take_hold(glm::dvec2 place, double radius) {
  pluck_ = {place, radius, 0, true, pluck_.number + 1};
  is_touched_ = true;
}

void LiveMap::let_go() {
  pluck_.is_held = false;
  is_touched_ = true;
  playback.play();
  seeks_ = playback.seeks();  // Playing from the end goes back to 0, and keeps the pluck.
}

void LiveMap::replan() {
  try {
    const std::shared_ptr<const Plan> before =
        std::exchange(plan_, std::make_shared<const Plan>(Plan(scene_to_show()).to_draw()));
    if (!before || std::exchange(is_just_opened_, false) ||
        (!has_history() && !before->kernel.coupled))
      return;
    if (!same_starts(*before, *plan_)) return playback.restart();
    Plan recoloured = *before;
    recoloured.kernel.map = plan_->kernel.map;
    is_touched_ = is_touched_ || !recoloured.same_motion(*plan_);
  } catch (const InputError& error) {
    notices_.error(error.what());
  }
}

void LiveMap::recolour() {
  Scene coloured = plan_->scene;
  coloured.spread = spread_;
  Colouring colouring(coloured);
  if (!colouring_ || *colouring_ != colouring)
    colouring_ = std::make_shared<const Colouring>(std::move(colouring));
}

void LiveMap::set_spread(std::optional<Spread> spread) {
  spread_ = std::move(spread);
  recolour();
}

void LiveMap::request() {
  if (seeks_ != playback.seeks() && playback.time() == 0) {
    is_touched_ = pluck_.is_held;
    // A busy simulation may not have taken the last pluck yet, and now must not.
    if (!pluck_.is_held) pluck_ = {.number = pluck_.number};
  }
  if (is_just_opened_) is_touched_ = false;
  seeks_ = playback.seeks();
  keep_stirring();
  const bool fade_is_wrong = plan_ && can_fade(plan_->scene) && scene().fade.value() > 0 &&
                             fades(plan_->scene) == (stirred_ || shows_miniatures());
  if (revision_ != navigator.revision() || fade_is_wrong) {
    revision_ = navigator.revision();
    replan();
    set_timeline();
    if (colouring_ && !colouring_->can_paint(plan_->scene)) spread_.reset();
    recolour();
  }
  const MapRequest next = held ? *held : wanted();
  Readback reading = readback;
  reading.values = reading.values || !next.presentation.colouring;
  simulation_.request(next, reading);
}

MapRequest LiveMap::wanted() const {
  Presentation presentation{.is_automatic = navigator.is_automatic(),
                            .speed = playback.is_playing() ? playback.rate() : 0,
                            .is_exact = readback.values};
  if (!plan_->scene.volume && !plan_->kernel.model->is_drawn()) presentation.colouring = colouring_;
  // Values are those of the plan's own cells.
  if (readback.values && presentation.speed > 0) presentation.is_automatic = false;
  if (shows_miniatures() && plan_->kernel.map->is_state()) {
    const glm::ivec2 pixels(navigator.area());
    presentation.miniatures = {navigator.frame(), {pixels.x, pixels.y}};
  }
  return {plan_, playback.time(), playback.seeks(), has_history(), pluck_, openings_, presentation};
}

bool LiveMap::is_settled() const {
  return shown_ && shown_->is_complete() && revision_ == navigator.revision() &&
         shown_->request == wanted();
}

bool LiveMap::shows_miniatures() const {
  return scene().map->is_state() && !scene().volume && !scene().model->is_drawn() &&
         has_miniatures(*scene().model) && navigator.shown_cell_size() >= least_miniature;
}

Scene LiveMap::timed(Scene scene) const {
  if (has_left_its_exhibit(navigator.scene())) scene.title = scene.notes = "";
  scene.twin = twin;
  scene.orbits = orbits;
  if (is_touched()) {
    scene.time = Number(0.0);
    scene.notes =
        "This scene holds the field's set-up, not the stirring or plucking, and opens at the "
        "start.";
    return scene;
  }
  // A field with a history is shown at the nearest whole step.
  const double dt = plan_->dt.value();
  const double time = has_history() ? std::round(playback.time() / dt) * dt : playback.time();
  // 0.7000000000000001 from counting steps means 0.7.
  const Number tidy(Number::parse(fmt::format("{:.15g}", time)).value());
  scene.time = moment_at(time, dt).rest == 0 ? tidy : Number(time);
  if (scene.end_time && scene.end_time->value() == scene.time.value()) scene.end_time.reset();
  return scene;
}

}  // namespace swingmap
