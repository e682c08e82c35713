#include "app/session/preview.hpp"

namespace swingmap {
namespace {

/// Then it stops, so that a window with the cursor on it can sleep.
constexpr double preview_seconds = 10;
/// A very fast pendulum is shown in slow motion, and does not hold up the window.
constexpr int most_samples_a_frame = 6;

}  // namespace

void Preview::show(const Model& model, const Values& values) {
  is_shown_ = true;
  if (study_.model == &model && study_.values == values) return;
  study_ = {&model, values, {&model, smooth_interval(model, values), {start_state(model, values)}}};
  trajectory_ = adaptive_trajectory(model, values, 1e-9);
  time_ = watched_ = 0;
  unit_ = model.units({&values, 1}).playing();
}

void Preview::update(double seconds) {
  watched_ += seconds;
  seconds *= unit_;
  if (!std::exchange(is_shown_, false)) study_.model = nullptr;
  if (study_.model == nullptr || watched_ > preview_seconds) trajectory_.reset();
  Track& track = study_.track;
  for (int i = 0; trajectory_ && i < most_samples_a_frame && track.duration() < time_ + seconds;
       ++i) {
    const State state = trajectory_->state_at(track.time_of(track.states.size()));
    if (!all_finite(state)) return trajectory_.reset();
    track.states.push_back(state);
  }
  if (trajectory_) time_ = std::min(time_ + seconds, track.duration());
}

}  // namespace swingmap
