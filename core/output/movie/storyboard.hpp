#pragma once

#include <span>
#include <vector>

#include "core/base/progress.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

inline constexpr std::size_t most_keyframes = 256;

/// When a movie reaches its keyframes, and how it moves between them.
struct MovieTiming {
  /// Of each keyframe, rising from 0 to 1. Empty for even ones.
  std::vector<double> places;
  bool eases = false;  ///< It leaves and reaches each keyframe at rest.

  /// From each keyframe's time in the movie. Throws InputError unless they rise from 0.
  static MovieTiming at_times(std::span<const double> seconds, bool eases);
  /// With a place for each of `count` keyframes. Throws InputError if it has another number.
  [[nodiscard]] MovieTiming for_keyframes(std::size_t count) const;
  /// How far along its path the movie is at this share of its length.
  [[nodiscard]] double along(double share) const;
  bool operator==(const MovieTiming&) const = default;
};

/// What a movie shows in each of its frames.
class Storyboard {
 public:
  struct Key {
    Scene scene;
    double place;  ///< In the movie, from 0 to 1.
  };

  /// The first and last keyframes fall on a frame each, and all are drawn in the first one's way.
  /// One alone unfolds from t = 0 to its time. Throws InputError.
  Storyboard(std::vector<Scene> keyframes, long frames, const MovieTiming& timing = {});

  /// Times each keyframe by when its detail appears, and adds more along a zoom, since chaos does
  /// not spread at an even rate. Throws Failure where no detail will come.
  void follow_detail(const Progress& progress, bool fits_range = true);

  /// Gives all the keyframes one Spread, so that colours mean the same in every frame.
  void fit_colours();

  [[nodiscard]] long frames() const { return frames_; }
  [[nodiscard]] const MovieTiming& timing() const { return timing_; }
  [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }
  [[nodiscard]] Scene scene_at(long frame) const;
  /// Whether the frame lies between keyframes that show the same pendulums.
  [[nodiscard]] bool is_still_at(long frame) const;
  /// The plan of the keyframe that asks most of an engine.
  [[nodiscard]] Plan hardest_plan() const;
  /// The steps that each pendulum takes for the frame, if it follows the one before.
  [[nodiscard]] double steps_for(long frame) const;

 private:
  /// The keyframe before the frame, and the share of the way to the next.
  [[nodiscard]] std::pair<std::size_t, double> place_of(long frame) const;
  [[nodiscard]] double time_at(long frame) const;
  [[nodiscard]] std::vector<Plan> key_plans() const;
  void settle_integrator();
  void settle_step_and_precision();
  void find_still_legs();

  std::vector<Key> keys_;
  std::vector<bool> is_still_;  ///< For each keyframe but the last.
  long frames_;
  MovieTiming timing_;
};

/// Keyframes that take `scene` through "NAME=FROM:TO", or more stops, for each of `sweeps` at once.
/// Throws InputError.
std::vector<Scene> swept(const Scene& scene, std::span<const std::string> sweeps);

}  // namespace swingmap
