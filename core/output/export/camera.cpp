#include "core/output/export/camera.hpp"

#include <algorithm>
#include <utility>

#include "core/base/machine_memory.hpp"
#include "core/output/draw/resampling.hpp"
#include "core/output/export/picture.hpp"
#include "core/output/movie/between.hpp"

namespace swingmap {
namespace {

constexpr std::string_view state_kind = "records";

/// Return maps make a shore far sooner than its pendulums could be stepped on.
bool is_lapse_at(const Storyboard& board, long frame) {
  if (!board.is_still_at(frame)) return false;
  return !board.keys().front().scene.map->deepens || !Gate::of(Plan(board.scene_at(frame)));
}

/// Whether it can get to that sampling's map by going on.
bool leads_to(const ResidentMap& lapse, const Sampling& later) {
  const Plan& plan = later.plan;
  const std::int64_t steps = moment_at(plan.scene.time.value(), plan.dt.value()).steps;
  return same_cells(lapse.plan().scene, plan.scene) && lapse.plan().same_motion(plan) &&
         steps >= lapse.step() && steps <= Ensemble::most_steps(plan.kernel);
}

}  // namespace

void Camera::check_memory(const Storyboard& board) {
  for (long frame = 0; frame < board.frames(); ++frame) {
    if (!is_lapse_at(board, frame)) continue;
    const Plan plan = sampling_of(Plan(board.scene_at(frame))).plan;
    const std::size_t count = plan.size().count();
    constexpr const char* remedy = "Lower the size or the supersampling.";
    if (count > most_cells)
      throw InputError("a movie of time passing may have {} pendulums, not {}. {}", most_cells,
                       count, remedy);
    // The rest is for the frames and for ffmpeg.
    const double room = machine_memory() / 2;
    const auto bytes = static_cast<double>(count * plan.kernel.record_size() * sizeof(double));
    if (bytes <= room) return;
    throw InputError(
        "a movie of time passing keeps every pendulum in memory. These {} need {:.3g} GB, and may "
        "have {:.3g} GB here. {}",
        count, bytes / 1e9, room / 1e9, remedy);
  }
}

void Camera::begin_lapse(long frame, const Sampling& sampling) {
  lapse_.emplace(sampling, engine_, true);
  if (work_ == nullptr) return;
  std::vector<long> marks = work_->numbers_of(state_kind);
  std::ranges::reverse(marks);
  std::vector<double> state;
  for (const long mark : marks) {
    if (mark > frame) continue;
    const Sampling earlier = sampling_of(Plan(board_.scene_at(mark)));
    if (!leads_to(*lapse_, earlier) ||
        earlier.plan.scene.time.value() > sampling.plan.scene.time.value())
      continue;
    state.resize(lapse_->state_size());
    if (work_->fetch(state_kind, mark, state)) return lapse_->restore(state);
  }
}

const Image& Camera::picture_of(const ZoomScale& scale, const Progress& progress) {
  if (!scale_pictures_.contains(&scale))
    scale_pictures_[&scale] = draw(scale.scene, sampling_of(Plan(scale.scene)), progress);
  return scale_pictures_.at(&scale);
}

// The next scale inward comes up by degrees, so that no frame shows the change from one to another.
Image Camera::cut_from(const ZoomScale& scale, const Scene& scene, const Progress& progress) {
  const ZoomScale& inner = (&scale)[scale.inward];
  std::erase_if(scale_pictures_,
                [&](const auto& kept) { return kept.first != &scale && kept.first != &inner; });
  const Region view = region_of(scene);
  Image cells(scene.size.columns, scene.size.rows);
  lay_over(cells, view, picture_of(scale, stage_of(progress, 0, 0.5)), region_of(scale.scene), 1);
  if (scale.inward != 0)
    lay_over(cells, view, picture_of(inner, stage_of(progress, 0.5, 1)), region_of(inner.scene),
             std::log(scale.widest / view.span.x) / std::log(scale.widest / inner.widest));
  return image_of(scene, cells);
}

Image Camera::shoot(long frame, const Progress& progress) {
  const Scene scene = board_.scene_at(frame);
  if (const ZoomScale* const scale = scale_at(scales_, frame)) {
    lapse_.reset();
    return cut_from(*scale, scene, progress);
  }
  const Sampling sampling = sampling_of(Plan(scene));
  if (is_lapse_at(board_, frame) && !(lapse_ && leads_to(*lapse_, sampling)))
    begin_lapse(frame, sampling);
  if (lapse_ && !leads_to(*lapse_, sampling)) lapse_.reset();
  return draw(scene, sampling, progress);
}

Image Camera::draw(const Scene& scene, const Sampling& sampling, const Progress& progress) {
  patches_ = PatchTree::of(sampling.plan);
  return draw_image(scene, sampling, [&](const PictureSink& sink) {
    const MapSummary one = lapse_ ? lapse_->show(scene.time.value(), sink, progress)
                                  : paint_map(sampling, engine_, sink, progress);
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
