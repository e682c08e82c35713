#include "app/live/playback.hpp"

#include <algorithm>
#include <cmath>

#include "core/plan/plan.hpp"

namespace swingmap {
namespace {

/// Wall seconds by which the clock may run ahead of the picture.
constexpr double longest_lead = 0.45;

}  // namespace

void Playback::set_end(double end) {
  end_ = end;
  if (time_ > end) seek(end);
}

void Playback::seek(double time) {
  time_ = ideal_ = std::clamp(time, 0.0, end_);
  ++seeks_;
}

void Playback::play() {
  if (time_ >= end_) seek(0);
  playing_ = true;
  held_back_ = 0;
  achieved_ = speed;
}

void Playback::step(int count, double dt) {
  pause();
  const Moment moment = moment_at(time_, dt);
  // From between two steps, the one before is already a step back.
  const int taken = count < 0 && moment.rest > 0 ? count + 1 : count;
  seek(static_cast<double>(moment.steps + taken) * dt);
}

void Playback::tick(double seconds, double shown_time, double dt) {
  if (!playing_) return;
  if (time_ >= end_) {
    if (!loops) pause();
    if (loops && shown_time >= end_) seek(0);
    return;
  }
  const double before = ideal_;
  const double wanted = ideal_ + rate() * seconds;
  const double allowed = std::max(ideal_, shown_time + dt + rate() * longest_lead);
  held_back_ = wanted > allowed ? 1.5 : std::max(0.0, held_back_ - seconds);
  ideal_ = std::min({wanted, allowed, end_});
  const bool on_steps = rate() >= 60 * dt && ideal_ < end_;
  time_ = on_steps ? std::max(time_, std::floor(ideal_ / dt) * dt) : ideal_;
  achieved_ =
      (achieved_ + (ideal_ - before) / unit) / (1 + seconds);  // An average over about a second.
}

}  // namespace swingmap
