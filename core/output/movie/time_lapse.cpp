#include "core/output/movie/time_lapse.hpp"

#include "core/base/error.hpp"
#include "core/output/movie/between.hpp"

namespace swingmap {

TimeLapse::TimeLapse(Sampling sampling, Engine& engine)
    : sampling_(std::move(sampling)), run_(sampling_, engine) {
  if (sampling_.plan.size().count() > most_cells) {
    throw InputError(
        "a movie of time passing may have {} pendulums, not {}. Lower the size or the "
        "supersampling.",
        most_cells, sampling_.plan.size().count());
  }
  for (long next = 0; next < run_.pieces().count(); next = groups_.back().pieces.back() + 1) {
    const std::vector<long> pieces = run_.group(next, PieceRun::ample_batch);
    groups_.push_back({pieces, run_.start(pieces)});
  }
}

bool TimeLapse::leads_to(const Sampling& later) const {
  const Plan& plan = later.plan;
  return same_cells(sampling_.plan.scene, plan.scene) && sampling_.plan.same_motion(plan) &&
         moment_at(plan.scene.time.value(), plan.dt.value()).steps >= groups_.front().batch.step;
}

MapSummary TimeLapse::show(double time, const PieceSink& sink, const Progress& whole) {
  const Progress progress = run_.survey(time, whole);
  const auto count = static_cast<double>(groups_.size());
  for (double done = 0; auto& [pieces, batch] : groups_) {
    const std::vector<Field> values =
        run_.values_at(time, pieces, batch, stage_of(progress, done / count, (done + 1) / count));
    for (std::size_t i = 0; i < pieces.size(); ++i) run_.emit(pieces[i], values[i], sink);
    progress(++done / count);
  }
  return run_.take_summary();
}

std::vector<double> TimeLapse::state() const {
  std::vector<double> state{static_cast<double>(groups_.front().batch.step)};
  for (const Group& group : groups_)
    state.insert(state.end(), group.batch.records.begin(), group.batch.records.end());
  return state;
}

void TimeLapse::restore(const std::vector<double>& state) {
  const double* record = state.data() + 1;
  for (auto& [pieces, batch] : groups_) {
    batch.step = static_cast<std::int64_t>(state.front());
    std::copy_n(record, batch.records.size(), batch.records.data());
    record += batch.records.size();
  }
}

}  // namespace swingmap
