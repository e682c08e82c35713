#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace swingmap {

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

}  // namespace swingmap
