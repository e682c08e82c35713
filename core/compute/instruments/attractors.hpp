#pragma once

#include <memory>

#include "core/compute/instruments/point_cloud.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

struct Attractor {
  enum class Kind { fixed_point, cycle, chaotic };

  Kind kind;
  State state;  ///< Somewhere on it; for a drive, at the start of a period.
  PointCloud cloud;
  float reach;  ///< Every start that was tried within twice this of it came back to it.
};

inline constexpr std::size_t most_attractors = 64;

/// The attractors of a scene's system. They are sought from starts all over its axes' natural
/// ranges, and over twice, four times and so on as much, until that holds the view. So a number
/// means the same in every tile, at every time, and in any view that finds it.
class Attractors {
 public:
  /// The last few are remembered. Throws InputError if there are more than most_attractors.
  static std::shared_ptr<const Attractors> of(const Scene& scene);

  std::vector<Attractor> found;

  /// The one that has caught a state; empty if none has yet.
  [[nodiscard]] std::optional<std::size_t> holding(const double* state, double time) const;

  /// How a state is placed among the clouds: each variable as a share of its scale, and each angle,
  /// with the phase of any drive, as a point of a circle.
  struct Embedding {
    ModelRef model;
    std::vector<double> scales;
    std::optional<double> period;
    double zoom = 1;  ///< It magnifies all but that phase.
    [[nodiscard]] PointCloud::Place operator()(const double* state, double time) const;
  };
  Embedding embedding;

  /// How the search ran its starts, and the seconds that it gave them to settle.
  Values values;
  Stepping stepping;
  double settling = 0;
};

}  // namespace swingmap
