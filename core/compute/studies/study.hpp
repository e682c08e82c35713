#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <vector>

#include "core/compute/choice/engine_pool.hpp"
#include "core/compute/studies/verdict.hpp"
#include "core/compute/trace/track.hpp"

namespace swingmap {

/// A model's usual Poincaré section: two variables, each time that another rises through 0 or the
/// middle of its range. With one arm, it is each time that the drive peaks.
struct SectionPlane {
  std::optional<std::size_t> crossing;  ///< Empty for a drive.
  std::array<std::size_t, 2> shown;

  /// Empty for a model with too few variables.
  static std::optional<SectionPlane> of(const Model& model);
};

/// One pendulum, run accurately and measured.
struct Study {
  ModelRef model;
  Values values;
  Track track;
  double energy = 0;
  std::optional<double> period;  ///< When it first comes back to its start, if it does.
  double lyapunov = 0;           ///< Over the track's duration.
  double first_flip = never;
  Verdict verdict;
  std::vector<glm::dvec2> section;  ///< See SectionPlane.

  [[nodiscard]] glm::dvec2 tip(const State& state) const;
};

/// The map's scene with the pendulum that `start` picks out at its centre. If the map is deep, so
/// is that scene, with the map's step.
Scene picked_from(const Plan& map, const Assignments& start);

/// All that a study of a scene's centre depends on, apart from its duration.
struct Subject {
  explicit Subject(const Scene& scene);

  ModelRef model;
  Values values;
  /// These matter only at deep precision, and are otherwise empty.
  Assignments typed;
  std::optional<Number> dt;
  const Integrator* integrator = nullptr;
  long bits = 0;

  bool operator==(const Subject&) const = default;
};

/// How long a study of this scene runs: its timeline, but at least a few dozen swings and at most
/// a few thousand. A deep one runs on a little past its timeline, to show the parting.
double study_duration(const Scene& scene);

/// Twice `duration`, if a study of this scene can be that long; otherwise the same.
double longer_duration(const Scene& scene, double duration);

/// When to start showing a study: in a deep map, shortly before `map_time`, since until then all
/// its pendulums move alike.
double study_start(const Plan& map, double map_time);

/// Of the pendulum at the scene's centre: adaptive, or at deep precision with the scene's own step.
/// An adaptive study's section may run for longer than the rest.
Study study_of(const Scene& scene, double duration, double section_duration,
               const Progress& progress = ignore_progress);

/// The pendulum at the scene's centre as it starts, with nothing run.
Study pose_of(const Scene& scene);

/// The map's own cheaper run of a pendulum.
struct MapRun {
  Track track;
  double parts_at = never;  ///< When it first differs from the accurate run by trust_gap.
  std::string method;       ///< Such as "rk4 at dt 0.005, single precision".
};

/// Runs the pendulum that `start` picks out of `map` with that map's step, precision and engine.
MapRun map_run_of(const Plan& map, const Assignments& start, const Study& accurate,
                  EnginePool& engines, const Progress& progress = ignore_progress);

/// A hundred neighbours of the scene's centre, on a square `span` across along its axes.
std::vector<Track> cloud_about(const Scene& scene, glm::dvec2 span, double duration,
                               const Progress& progress = ignore_progress);

}  // namespace swingmap
