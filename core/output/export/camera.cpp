#include "core/output/export/camera.hpp"

#include <algorithm>
#include <utility>

#include "core/output/export/picture.hpp"

namespace swingmap {
namespace {

constexpr std::string_view state_kind = "state";

}  // namespace

void Camera::begin_lapse(long frame, const Sampling& sampling) {
  lapse_.emplace(sampling, engine_);
  if (work_ == nullptr) return;
  std::vector<long> marks = work_->numbers_of(state_kind);
  std::reverse(marks.begin(), marks.end());
  std::vector<double> state;
  for (const long mark : marks) {
    if (mark > frame) continue;
    const Sampling earlier = sampling_of(Plan(board_.scene_at(mark)));
    if (!lapse_->leads_to(earlier) ||
        earlier.plan.scene.time.value() > sampling.plan.scene.time.value())
      continue;
    if (state.empty()) state = lapse_->state();
    if (work_->fetch(state_kind, mark, state)) return lapse_->restore(state);
  }
}

Image Camera::shoot(long frame, const Progress& progress) {
  const Scene scene = board_.scene_at(frame);
  const Sampling sampling = sampling_of(Plan(scene));
  if (lapse_ && !lapse_->leads_to(sampling)) lapse_.reset();
  if (!lapse_ && board_.is_still_at(frame)) begin_lapse(frame, sampling);
  return draw_image(scene, sampling, [&](const PieceSink& sink) {
    const MapSummary one = lapse_ ? lapse_->show(scene.time.value(), sink, progress)
                                  : compute_map(sampling, engine_, sink, progress);
    summary_.steps += one.steps;
    summary_.blown_up = std::max(summary_.blown_up, one.blown_up);
    summary_.doubtful = summary_.doubtful || one.doubtful;
    summary_.before_hand_over = one.before_hand_over;
  });
}

void Camera::mark(long frame) {
  // A state is several times a frame's size, so states get a tenth of the time at most.
  if (!lapse_ || since_mark_.seconds() < std::max(0.5, 10 * marking_seconds_)) return;
  since_mark_.lap();
  work_->keep(state_kind, frame, lapse_->state());
  if (const std::optional<long> before = std::exchange(marked_, frame))
    work_->drop(state_kind, *before);
  marking_seconds_ = since_mark_.lap();
}

void Camera::drop_marks() const {
  for (const long mark : work_->numbers_of(state_kind)) work_->drop(state_kind, mark);
}

}  // namespace swingmap
