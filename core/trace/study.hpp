#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <vector>

#include "core/engine/engine_pool.hpp"
#include "core/trace/track.hpp"

namespace swingmap {

/// One pendulum, run accurately and measured.
struct Study {
  const Model* model = nullptr;
  Values values{};
  Track track;
  double energy = 0;
  std::optional<double> period;  ///< When it first comes back to its start, if it does.
  double lyapunov = 0;           ///< Over the track's duration.
  double first_flip = never;
  /// (θ2, ω2) each time that the upper arm swings anticlockwise through hanging down.
  std::vector<glm::dvec2> section;

  [[nodiscard]] glm::dvec2 tip(const State& state) const;
};

/// How long a study of this scene runs: its timeline, but at least a few dozen swings and at most
/// a few thousand.
double study_duration(const Scene& scene);

/// Of the pendulum at the scene's centre. Its section may run for longer than the rest.
Study study_of(const Scene& scene, double duration, double section_duration,
               const Progress& progress = ignore_progress);

/// The map's own cheaper run of a pendulum.
struct MapRun {
  Track track;
  double parts_at = never;  ///< When it first differs from the accurate run by trust_gap.
  std::string method;       ///< Such as "rk4, single precision, dt 0.005".
};

/// Runs the pendulum that `start` picks out of `map` with that map's step, precision and engine.
MapRun map_run_of(const Plan& map, const Assignments& start, const Study& accurate,
                  EnginePool& engines, const Progress& progress = ignore_progress);

/// A hundred neighbours of the scene's centre, on a square `span` across along its axes.
std::vector<Track> cloud_about(const Scene& scene, glm::dvec2 span, double duration,
                               const Progress& progress = ignore_progress);

}  // namespace swingmap
