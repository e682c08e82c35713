#include "core/compute/trace/track.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/angles.hpp"
#include "core/compute/records/records.hpp"

namespace swingmap {
namespace {

std::int64_t steps_in(double interval, const Plan& plan) {
  return std::max<std::int64_t>(1, std::llround(interval / plan.dt.value()));
}

Track track_of(const Model& model, Trajectory& trajectory, double duration, double interval,
               const Progress& progress) {
  const auto last = static_cast<std::size_t>(std::ceil(duration / interval));
  Track track{&model, interval, {}};
  for (std::size_t sample = 0; sample <= last; ++sample) {
    const State state = trajectory.state_at(track.time_of(sample));
    if (std::isnan(state[0])) break;
    track.states.push_back(state);
    if (sample % Track::exact_stride == 0 && !trajectory.exact_angles().empty()) {
      track.exact_angles.push_back(trajectory.exact_angles());
    }
    progress(static_cast<double>(sample + 1) / static_cast<double>(last + 1));
  }
  return track;
}

}  // namespace

State Track::at(double time) const {
  const double place = std::clamp(time, 0.0, duration()) / interval;
  const auto sample = static_cast<std::size_t>(place);
  if (sample + 1 >= states.size()) return states.back();
  const double s = place - static_cast<double>(sample);
  const State& from = states[sample];
  const State& to = states[sample + 1];
  // For a variable with no speed, the samples on either side give its slope.
  const auto slope = [&](std::size_t i, std::size_t at) {
    if (const auto& speed = model->speeds[i]) return states[at][*speed];
    const std::size_t before = at == 0 ? 0 : at - 1;
    const std::size_t after = std::min(at + 1, states.size() - 1);
    return (states[after][i] - states[before][i]) / (time_of(after) - time_of(before));
  };
  State state(from.size());
  for (std::size_t i = 0; i < state.size(); ++i) {
    if (std::ranges::count(model->speeds, i) > 0) continue;
    const double mean = (to[i] - from[i]) / interval;
    const double first = slope(i, sample);
    const double last = slope(i, sample + 1);
    const double square = 3 * mean - 2 * first - last;
    const double cube = first + last - 2 * mean;
    state[i] = from[i] + interval * s * (first + s * (square + s * cube));
    if (const auto& speed = model->speeds[i]) {
      state[*speed] = first + s * (2 * square + 3 * s * cube);
    }
  }
  return state;
}

double smooth_interval(const Model& model, const Values& values) {
  return std::min(0.05 * model.units({&values, 1}).time, 0.2 / model.frequency(values));
}

Track accurate_track(const Model& model, const Values& values, double duration, double interval,
                     const Progress& progress) {
  return track_of(model, *adaptive_trajectory(model, values), duration, interval, progress);
}

Track exact_track(const Plan& plan, double duration, double interval, const Progress& progress) {
  return track_of(*plan.kernel.model, *exact_trajectory(plan), duration,
                  static_cast<double>(steps_in(interval, plan)) * plan.dt.value(), progress);
}

std::vector<Track> map_tracks(const Plan& plan, Engine& engine, double duration, double interval,
                              const Progress& progress) {
  const Model& model = *plan.kernel.model;
  const std::int64_t stride = steps_in(interval, plan);
  const std::vector<Cell> cells = cells_of(plan.size());
  std::vector<Track> tracks;
  tracks.reserve(cells.size());
  for (const Cell cell : cells) {
    tracks.push_back({&model,
                      static_cast<double>(stride) * plan.dt.value(),
                      {start_state(model, plan.values_at(cell))}});
  }
  StepMeter meter;
  Runner runner(plan, engine, meter);
  Batch batch = runner.start(cells);

  for (std::size_t sample = 1; tracks[0].time_of(sample - 1) < duration; ++sample) {
    const double time = tracks[0].time_of(sample);
    runner.advance(batch, batch.step + stride,
                   [&](double /*share*/) { progress(std::min(1.0, time / duration)); });
    const Batch settled = runner.settled(batch, {time, batch.step, 0});
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      std::vector<State>& states = tracks[i].states;
      State state(model.state_size);
      const double* const record = &settled.records[i * plan.kernel.record_size()];
      if (states.size() < sample || soundness(plan.kernel, record, plan.dt.value()) == 0) continue;
      std::copy_n(record, model.state_size, state.begin());
      continue_angles(model, states.back(), tracks[i].interval, state);
      states.push_back(state);
    }
  }
  return tracks;
}

}  // namespace swingmap
