#pragma once

#include "core/compute/orbits/islands.hpp"
#include "core/compute/studies/study.hpp"

namespace swingmap {

/// A patch of regular motion, with all the families of orbits that lie on it or on its images.
struct IslandGroup {
  /// The starts (θ1, θ2) of its main family, in order. The one half way stands for the island.
  std::vector<glm::dvec2> spine;
  double period = 0;  ///< Of that orbit.
  double width = 0;   ///< Radians across a view that shows its shore.
  long families = 1;
  bool far_out = false;
  /// Its mirror image, and where the same orbit rests half a period later, with the image of that.
  std::vector<glm::dvec2> images;

  [[nodiscard]] glm::dvec2 start() const { return spine[spine.size() / 2]; }
};

inline constexpr std::size_t unlike_islands = 20;

/// Groups what find_islands() found in this scene. Large islands far out in the chaos come first,
/// but any whose orbit looks like an earlier one's waits until after the first `unlike_islands`.
std::vector<IslandGroup> group_islands(const Scene& scene, std::span<const Island> islands,
                                       const Progress& progress = ignore_progress);

/// Half a period of the orbit from `start`, which is enough to draw its tip's whole path.
Study path_of(const Scene& scene, glm::dvec2 start, double period);

/// The path of a pendulum's tip, as the eye compares it.
class Figure {
 public:
  explicit Figure(const Study& path);

  /// How far the two paths lie from each other on average, as a share of the reach. It takes the
  /// nearer of the other and its mirror image.
  [[nodiscard]] double distance_to(const Figure& other) const;

  /// Paths nearer than this look alike.
  static constexpr double alike = 0.075;

 private:
  static constexpr int side = 48;

  [[nodiscard]] double mean_gap_of(const Figure& other, bool mirrored) const;

  std::vector<glm::ivec2> dots_;
  std::vector<float> gaps_;  ///< From each square to the nearest dot.
};

}  // namespace swingmap
