#pragma once

#include <array>
#include <cmath>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

namespace swingmap {

/// Steps from one check of a patch to the next.
inline constexpr int steps_a_leg = 32;

/// Unlike std::max, this keeps a NaN.
inline double worst(double a, double b) { return a > b || std::isnan(a) ? a : b; }

/// Some numbers as polynomials in the place in a rectangle, from −1 to 1, in Newton's form. Each is
/// held as its value at the middle and its offset from that, so that tiny offsets keep their
/// digits.
class Patch {
 public:
  static constexpr int most_degree = 6;

  /// Places that are never fitted, and so can check it.
  static constexpr std::array<glm::dvec2, 3> check_points{
      {{-0.83, 0.91}, {0.94, 0.71}, {0.37, -0.89}}};

  /// Where a patch of this degree takes its samples. The first is the middle.
  static std::vector<glm::dvec2> nodes(int degree);

  Patch() = default;
  /// `offsets` has middle.size() numbers for each node in turn.
  Patch(int degree, std::vector<double> middle, std::vector<double> offsets);

  [[nodiscard]] const std::vector<double>& middle() const { return middle_; }
  /// These write middle().size() numbers.
  void offsets_at(glm::dvec2 place, double* offsets) const;
  void values_at(glm::dvec2 place, double* values) const;
  /// The same for each of several places across, at one place down, and far sooner.
  void values_along(std::span<const double> across, double down, double* values) const;
  /// A bound on the size of one number's offset anywhere in it.
  [[nodiscard]] double reach(std::size_t channel) const;

 private:
  int degree_ = 0;
  std::vector<double> middle_;
  std::vector<double> differences_;  ///< Laid out like the offsets.
};

}  // namespace swingmap
