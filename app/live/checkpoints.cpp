#include "app/live/checkpoints.hpp"

#include <bit>
#include <limits>
#include <utility>

namespace swingmap {
namespace {

constexpr std::size_t most_checkpoints = 16;

void replace(Checkpoints::Checkpoint& checkpoint, const Ensemble& ensemble, const Area& part) {
  const Planes& records = ensemble.records();
  checkpoint.held = {};
  if (!checkpoint.records || checkpoint.records->area.size != records.area.size) {
    checkpoint.records = ensemble.engine().make_planes(records.area, records.depth, records.format);
  }
  checkpoint.records->area = records.area;
  checkpoint.records->copy(records, part);
  checkpoint.held = part;
}

}  // namespace

void Checkpoints::clear() {
  spaced_.clear();
  aside_ = {};
}

void Checkpoints::space_for(const Plan& plan) {
  const std::size_t bytes = plan.computed_area().count() * plan.kernel.record_size() *
                            (plan.kernel.single ? sizeof(float) : sizeof(double));
  const std::size_t count = std::min(most_checkpoints, most_bytes_ / bytes);
  const auto last_step =
      static_cast<std::size_t>(moment_at(plan.scene.last_time(), plan.dt.value()).steps);
  // Powers of two let half the checkpoints survive when the timeline is doubled.
  interval_ = static_cast<std::int64_t>(std::bit_ceil(last_step / (count + 1) + 32));
  std::vector<Checkpoint> before = std::exchange(spaced_, std::vector<Checkpoint>(count));
  for (std::int64_t step = 0; Checkpoint & checkpoint : spaced_) {
    checkpoint.step = step += interval_;
    const auto old = std::ranges::find(before, step, &Checkpoint::step);
    if (old != before.end()) checkpoint = std::move(*old);
  }
}

void Checkpoints::renumber(Cell shift, const Area& kept) {
  const auto move = [&](Checkpoint& checkpoint) {
    checkpoint.held = checkpoint.held.moved(shift).overlap(kept);
    if (checkpoint.records) checkpoint.records->area = checkpoint.records->area.moved(shift);
  };
  std::ranges::for_each(spaced_, move);
  move(aside_);
}

std::int64_t Checkpoints::next_after(std::int64_t step) const {
  const auto next = static_cast<std::size_t>(step / interval_);
  return next < spaced_.size() ? spaced_[next].step : std::numeric_limits<std::int64_t>::max();
}

void Checkpoints::offer(const Ensemble& ensemble, const Area& part, std::int64_t step) {
  const auto found = std::ranges::find(spaced_, step, &Checkpoint::step);
  if (found == spaced_.end() || found->held.holds(part)) return;
  const Area joined = found->held.hull(part);
  const bool adjoins =
      joined.count() + found->held.overlap(part).count() == found->held.count() + part.count();
  if (adjoins && found->records && found->records->area.holds(joined)) {
    found->records->copy(ensemble.records(), part);
    found->held = joined;
  } else if (part.count() > found->held.count()) {
    replace(*found, ensemble, part);
  }
}

void Checkpoints::keep_aside(const Ensemble& ensemble, const Area& part, std::int64_t step) {
  if (step == 0 || part.is_empty() || part.count() < aside_.held.count()) return;
  aside_.step = step;
  replace(aside_, ensemble, part);
}

const Checkpoints::Checkpoint* Checkpoints::latest(const Area& part, std::int64_t goal,
                                                   std::size_t least_cells) const {
  const Checkpoint* best = nullptr;
  const auto consider = [&](const Checkpoint& checkpoint) {
    const bool serves = checkpoint.step <= goal && checkpoint.held.holds(part) &&
                        checkpoint.held.count() >= least_cells;
    if (serves && (best == nullptr || checkpoint.step > best->step)) best = &checkpoint;
  };
  std::ranges::for_each(spaced_, consider);
  consider(aside_);
  return best;
}

}  // namespace swingmap
