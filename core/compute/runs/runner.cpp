#include "core/compute/runs/runner.hpp"

#include <algorithm>
#include <map>

#include "core/base/parallel.hpp"
#include "core/base/stopwatch.hpp"
#include "core/compute/deep/atlas.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/instruments/basins.hpp"
#include "core/compute/laps/engine_leaper.hpp"
#include "core/compute/records/records.hpp"
#include "core/compute/runs/pack.hpp"
#include "core/compute/runs/sites.hpp"

namespace swingmap {
namespace {

constexpr int fewest_steps = 4;
constexpr std::int64_t steps_between_dark_looks = 64;

}  // namespace

void StepMeter::add(double steps, double seconds, std::optional<double> really_taken) {
  // Forgetting by the call, not by the second, soon drops a call that compiled a shader.
  constexpr double kept = 0.6;
  steps_ += really_taken.value_or(steps);
  best_rate_ = std::max(0.99 * best_rate_, steps / (seconds + 1e-9));
  recent_steps_ = recent_steps_ * kept + steps;
  recent_seconds_ = recent_seconds_ * kept + seconds + 1e-9;
}

int Slicer::steps_for(std::size_t count, const StepMeter& meter) const {
  // Aiming below the overhead would shrink every slice to the fewest steps.
  const double seconds = std::clamp(3 * overhead_, 0.1, 1.0);
  const double affordable = meter.rate() * seconds / static_cast<double>(count);
  return static_cast<int>(std::clamp<double>(affordable, fewest_steps, Engine::most_steps));
}

void Slicer::note(int steps, double seconds) {
  overhead_ = steps <= fewest_steps ? seconds : std::min(overhead_, seconds);
}

Batch Runner::blank(std::vector<Cell> cells) const {
  const std::size_t stride = plan_.kernel.constants_stride();
  Batch batch{std::move(cells)};
  batch.records.resize(batch.cells.size() * plan_.kernel.record_size());
  batch.constants.resize(batch.cells.size() * stride);
  if (stride == 0)
    batch.constants.assign(plan_.constants.begin(),
                           plan_.constants.begin() + plan_.kernel.constant_count());
  for_each_index(stride > 0 ? batch.cells.size() : 0, cells_a_task, [&](std::size_t i) {
    std::copy_n(plan_.constants_at(batch.cells[i]).begin(), stride, &batch.constants[i * stride]);
  });
  return batch;
}

Batch Runner::start(std::vector<Cell> cells) const {
  Batch batch = gate_ ? Batch{std::move(cells)} : blank(std::move(cells));
  const std::size_t size = plan_.kernel.record_size();
  batch.laps.resize(gate_ ? batch.cells.size() : 0);
  for_each_index(batch.cells.size(), cells_a_task, [&](std::size_t i) {
    if (!gate_) return start_record(plan_, batch.cells[i], &batch.records[i * size]);
    batch.laps[i] = lap_record(*gate_, plan_.values_at(batch.cells[i]));
  });
  return batch;
}

void Runner::leap(Batch& batch, std::int64_t to_step, const Progress& progress) {
  if (!chart_ || !chart_->covers(to_step)) chart_ = chart_covering(plan_, to_step, progress);
  const Chart::Sheet* const sheet = chart_->sheet_before(to_step);
  if (sheet == nullptr || sheet->step <= batch.step) return;
  const std::size_t size = plan_.kernel.record_size();
  for_each_index(batch.cells.size(), 256, [&](std::size_t i) {
    chart_->carry(plan_, batch.cells[i], batch.step, *sheet, &batch.records[i * size]);
  });
  batch.step = sheet->step;
}

void Runner::advance(Batch& batch, std::int64_t to_step, const Progress& progress) {
  if (plan_.is_deep()) leap(batch, to_step, progress);
  if (gate_) {
    // That covers any moment within the next step too.
    take_laps(batch, static_cast<double>(to_step + 1) * plan_.dt.value(), progress);
  } else {
    take(batch, plan_.dt.value(), to_step - batch.step, progress);
  }
  batch.step = to_step;
}

Batch Runner::settled(Batch batch, const Moment& moment) {
  if (plan_.must_settle(moment)) take(batch, moment.rest, 1, ignore_progress);
  if (plan_.kernel.map->has_labels())
    label_records(plan_, moment.time, batch.records, [&](std::size_t i) { return batch.cells[i]; });
  return batch;
}

void Runner::read(const Batch& batch, const Moment& moment, std::vector<double>& values) {
  if (gate_) {
    values.resize(batch.laps.size());
    std::ranges::transform(batch.laps, values.begin(), [&](const LapRecord& record) {
      return lap_value(plan_, record, moment.time);
    });
    return;
  }
  const Batch finished = plan_.must_settle(moment) ? settled(batch, moment) : Batch();
  const Batch& last = plan_.must_settle(moment) ? finished : batch;
  const std::size_t size = plan_.kernel.record_size();
  const std::size_t channels = plan_.channels();
  const SiteFetch sites = sites_in(plan_, last.records);
  values.resize(batch.cells.size() * channels);
  for_each_index(batch.cells.size(), cells_a_task, [&](std::size_t i) {
    double* const own = &values[i * channels];
    if (plan_.kernel.coupled) return read_site(plan_, sites, last.cells[i], moment.time, own);
    read_record(plan_, last.cells[i], &last.records[i * size], moment.time, own);
  });
}

void Runner::thin(Batch& batch, const std::function<bool(std::size_t)>& stays) const {
  const auto thinned = [&](auto& all, std::size_t each) {
    std::remove_reference_t<decltype(all)> kept;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (stays(i / each)) kept.push_back(all[i]);
    }
    kept.shrink_to_fit();
    all = std::move(kept);
  };
  thinned(batch.cells, 1);
  thinned(batch.laps, 1);
  thinned(batch.records, plan_.kernel.record_size());
  if (const std::size_t stride = plan_.kernel.constants_stride(); stride > 0)
    thinned(batch.constants, stride);
}

void Runner::take_laps(Batch& batch, double time, const Progress& progress) {
  if (!sounding_) sounding_ = sounding_of(plan_, stage_of(progress, 0, 0));
  const ReturnMaps& maps = *sounding_->maps;
  if (!leaper_ && dynamic_cast<CpuEngine*>(&engine_) == nullptr && EngineLeaper::fits(maps))
    leaper_ = std::make_shared<EngineLeaper>(maps, engine_);
  const std::size_t count = batch.laps.size();
  const std::size_t parts = 4 * static_cast<std::size_t>(thread_count());
  const std::size_t part = std::clamp<std::size_t>(count / parts, 256, 4096);
  const std::size_t slice = std::max(parts * part, 4 * engine_.least_batch());
  for (std::size_t first = 0; first < count; first += slice) {
    const std::size_t end = std::min(count, first + slice);
    const std::span<LapRecord> records = std::span(batch.laps).subspan(first, end - first);
    const LapWork work =
        leaper_ ? leaper_->advance(records, time) : maps.advance(records, {time}, part);
    meter_.count(work.steps + work.leaps);
    progress(static_cast<double>(end) / static_cast<double>(count));
  }
}

int Runner::take_slice(const Kernel& kernel, Pendulums pendulums, std::int64_t from_step, double h,
                       std::int64_t steps) {
  const std::size_t count = pendulums.records.size() / kernel.record_size();
  const auto taken =
      static_cast<int>(std::min<std::int64_t>(slicer_.steps_for(count, meter_), steps));
  const Stopwatch stopwatch;
  Steps slice = plan_.whole_steps(from_step, taken);
  slice.h = h;
  std::optional<double> work;
  if (kernel.coupled) {
    engine_.advance_coupled(kernel, pendulums, plan_.coupling(), slice);
  } else {
    work = engine_.advance(kernel, pendulums, slice);
  }
  const double seconds = stopwatch.seconds();
  meter_.add(static_cast<double>(count) * taken, seconds, work);
  slicer_.note(taken, seconds);
  return taken;
}

void Runner::take(Batch& batch, double h, std::int64_t steps, const Progress& progress) {
  if (batch.cells.empty()) return;
  if (batch.step < batch.goal || (plan_.kernel.map->has_event() && !plan_.kernel.adapts())) {
    const double floats = batch.step < batch.goal && plan_.shortcuts.ends_in_floats ? 0.8 : 0;
    if (floats > 0) take_some(batch, true, h, steps, stage_of(progress, 0, floats));
    return take_some(batch, false, h, steps, stage_of(progress, floats, 1));
  }
  for (std::int64_t done = 0; done < steps;) {
    done += take_slice(plan_.kernel, {batch.records, batch.constants}, batch.step + done, h,
                       steps - done);
    progress(static_cast<double>(done) / static_cast<double>(steps));
  }
}

bool Runner::drops_out(const Batch& batch, double* record, const double* constants,
                       std::int64_t from, std::int64_t to, double h) const {
  const Kernel& kernel = plan_.kernel;
  if (!kernel.map->has_event()) {
    if (!has_grown_past(*kernel.model, record, plan_.shortcuts.dark_growth)) return false;
    // How dark it ends depends only on its growth. That goes on a little more slowly than so far,
    // since it passes the mark in a spurt.
    constexpr double later_rate = 0.8;
    scale_growth(*kernel.model, record,
                 1 + later_rate * static_cast<double>(batch.goal - to) / static_cast<double>(to));
    double& rescalings = record[kernel.record_size() - 1];
    rescalings = as_kept(kernel, rescalings);
    return true;
  }
  double& clock = record[kernel.record_size() - 1];
  const double time = (static_cast<double>(from) - clock - 1) * plan_.dt.value();
  clock = clock > 0 ? 1
                    : -(time + h * event_share(kernel, {constants, kernel.model->constant_count},
                                               record, time, h));
  return clock <= 0;
}

void Runner::take_some(Batch& batch, bool in_floats, double h, std::int64_t steps,
                       const Progress& progress) {
  Kernel kernel = plan_.kernel;
  kernel.single = kernel.single || in_floats;
  const bool has_event = kernel.map->has_event();
  const bool is_uneven = batch.step < batch.goal;
  const bool darkens = is_uneven && plan_.shortcuts.dark_growth < never;
  const std::int64_t end = batch.step + steps;
  // By the step at which they join in.
  std::map<std::int64_t, std::vector<std::size_t>> waiting{{end, {}}};
  auto last = waiting.begin();
  for (std::size_t i = 0; i < batch.cells.size(); ++i) {
    const std::int64_t from = is_uneven ? std::max(batch.step, batch.reached[i]) : batch.step;
    if (from >= end || (is_uneven && (batch.suits_floats[i] != 0) != in_floats) ||
        (has_event && !is_running(kernel, &batch.records[i * kernel.record_size()])))
      continue;
    if (from != last->first) last = waiting.try_emplace(from).first;
    last->second.push_back(i);
  }

  Pack pack(kernel, batch);
  for (std::int64_t step = batch.step; step < end;) {
    if (pack.count() == 0) step = waiting.begin()->first;
    if (step == end) break;
    if (step == waiting.begin()->first) pack.admit(waiting.extract(step).mapped());
    std::int64_t leg = waiting.begin()->first - step;
    if (has_event) leg = std::min(leg, steps_between_packings(step));
    if (darkens) leg = std::min(leg, steps_between_dark_looks - step % steps_between_dark_looks);
    const std::int64_t from = step;
    step += take_slice(kernel, pack.pendulums(), from, h, leg);
    if (has_event || (darkens && step % steps_between_dark_looks == 0)) {
      pack.release([&](std::size_t i, double* record, const double* constants) {
        const bool is_done = drops_out(batch, record, constants, from, step, h);
        if (is_done && darkens) batch.reached[i] = batch.goal;
        return is_done;
      });
    }
    progress(static_cast<double>(step - batch.step) / static_cast<double>(steps));
  }
  pack.release([](auto... /*all*/) { return true; });
}

}  // namespace swingmap
