#pragma once

#include <vector>

#include "core/compute/runs/runner.hpp"
#include "core/compute/trace/trajectory.hpp"

namespace swingmap {

/// One pendulum's states at even times from 0, with continuous angles, until any blow-up.
struct Track {
  ModelRef model;
  double interval = 1;
  std::vector<State> states;
  /// For a full-precision run, the watched variables at every exact_stride'th sample.
  std::vector<std::vector<Big>> exact_angles;
  static constexpr std::size_t exact_stride = 16;

  [[nodiscard]] double time_of(std::size_t sample) const {
    return interval * static_cast<double>(sample);
  }
  [[nodiscard]] double duration() const { return time_of(states.size() - 1); }
  /// Between samples, by cubics that match positions and their speeds. Held at both ends.
  [[nodiscard]] State at(double time) const;
};

/// Seconds between samples that show this pendulum's fastest motion smoothly.
double smooth_interval(const Model& model, const Values& values);

Track accurate_track(const Model& model, const Values& values, double duration, double interval,
                     const Progress& progress = ignore_progress);

/// The centre of a deep plan, sampled on whole steps about every `interval`.
Track exact_track(const Plan& plan, double duration, double interval, const Progress& progress);

/// Every cell of a small state map, just as `engine` runs it, sampled about every `interval`.
std::vector<Track> map_tracks(const Plan& plan, Engine& engine, double duration, double interval,
                              const Progress& progress = ignore_progress);

}  // namespace swingmap
