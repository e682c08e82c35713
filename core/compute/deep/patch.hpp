#pragma once

#include <glm/vec2.hpp>
#include <span>
#include <vector>

namespace swingmap {

/// Some numbers as polynomials in the place on a tile, in Newton's form. Each is held as its value
/// at the middle and its offset from that, so that tiny offsets keep their digits.
class Patch {
 public:
  static constexpr int most_degree = 6;

  /// Where a patch of this degree takes its samples. The first is the middle.
  static std::vector<glm::dvec2> nodes(int degree);

  Patch() = default;
  /// `offsets` has middle.size() numbers for each node in turn.
  Patch(int degree, std::vector<double> middle, std::vector<double> offsets);

  [[nodiscard]] const std::vector<double>& middle() const { return middle_; }
  /// These write middle().size() numbers.
  void offsets_at(glm::dvec2 place, double* offsets) const;
  void values_at(glm::dvec2 place, double* values) const;
  /// A bound on the size of one number's offset anywhere on the tile.
  [[nodiscard]] double reach(std::size_t channel) const;

 private:
  int degree_ = 0;
  std::vector<double> middle_;
  std::vector<double> differences_;  ///< Laid out like the offsets.
};

}  // namespace swingmap
