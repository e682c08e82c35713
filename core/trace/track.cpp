#include "core/trace/track.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/trig.hpp"

namespace swingmap {

State Track::at(double time) const {
  const double place = std::clamp(time, 0.0, duration()) / interval;
  const auto sample = static_cast<std::size_t>(place);
  if (sample + 1 >= states.size()) return states.back();
  const double s = place - static_cast<double>(sample);
  const State& from = states[sample];
  const State& to = states[sample + 1];
  State state{};
  for (std::size_t i = 0; i < state.size(); i += 2) {
    const double mean = (to[i] - from[i]) / interval;
    const double square = 3 * mean - 2 * from[i + 1] - to[i + 1];
    const double cube = from[i + 1] + to[i + 1] - 2 * mean;
    state[i] = from[i] + interval * s * (from[i + 1] + s * (square + s * cube));
    state[i + 1] = from[i + 1] + s * (2 * square + 3 * s * cube);
  }
  return state;
}

double smooth_interval(const Model& model, const Values& values) {
  const double top_speed = model.bounds(model.constants(values), values.data()).top_speed;
  return std::min(0.05, 0.2 / top_speed);
}

Track accurate_track(const Model& model, const Values& values, double duration, double interval,
                     const Progress& progress) {
  const std::unique_ptr<Follower> follower = adaptive_follower(model, values);
  const auto last = static_cast<std::size_t>(std::ceil(duration / interval));
  Track track{interval, {start_state(model, values)}};
  for (std::size_t sample = 1; sample <= last; ++sample) {
    const State state = follower->state_at(track.time_of(sample));
    if (std::isnan(state[0])) break;
    track.states.push_back(state);
    progress(static_cast<double>(sample) / static_cast<double>(last));
  }
  return track;
}

std::vector<Track> map_tracks(const Plan& plan, Engine& engine, double duration, double interval,
                              const Progress& progress) {
  const Model& model = *plan.kernel.model;
  const std::int64_t stride = std::max<std::int64_t>(1, std::llround(interval / plan.dt.value()));
  std::vector<Cell> cells;
  std::vector<Track> tracks;
  for (int i = 0; i < plan.size().columns * plan.size().rows; ++i) {
    cells.push_back({i % plan.size().columns, i / plan.size().columns});
    tracks.push_back({static_cast<double>(stride) * plan.dt.value(),
                      {start_state(model, plan.values_at(cells.back()))}});
  }
  StepMeter meter;
  Runner runner(plan, engine, meter);
  Batch batch = runner.start(cells);
  std::vector<double> values;
  for (std::size_t sample = 1; tracks[0].time_of(sample - 1) < duration; ++sample) {
    const double time = tracks[0].time_of(sample);
    runner.advance(batch, batch.step + stride,
                   [&](double /*share*/) { progress(std::min(1.0, time / duration)); });
    runner.read(batch, {time, batch.step, 0}, values);
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      std::vector<State>& states = tracks[i].states;
      State state{};
      std::copy_n(&values[i * model.state_size], model.state_size, state.begin());
      if (states.size() < sample || std::isnan(state[0])) continue;
      for (std::size_t j = 0; j < 2 * model.angles; j += 2) {
        const double expected =
            states.back()[j] + tracks[i].interval * (states.back()[j + 1] + state[j + 1]) / 2;
        state[j] += two_pi * std::round((expected - state[j]) / two_pi);
      }
      states.push_back(state);
    }
  }
  return tracks;
}

double angle_gap(const Model& model, const State& a, const State& b) {
  double widest = 0;
  for (std::size_t i = 0; i < 2 * model.angles; i += 2) {
    widest = std::max(widest, std::abs(wrapped(a[i] - b[i])));
  }
  return widest;
}

}  // namespace swingmap
