#pragma once

#include <bitset>

#include "core/scene/view.hpp"

namespace swingmap {

/// Some pendulums of one model, all of which can exist.
struct Sample {
  static constexpr std::size_t most = 64;

  /// Spread evenly over a rectangle of the view's plane, and through a volume's layers.
  static Sample spread(const View& view, glm::dvec2 middle, glm::dvec2 span);
  /// Every cell of a flat view that has no more than `most`.
  static Sample every_cell(const View& view);

  /// About the view, on a coarse grid, so that a small move keeps the step. Below a certain width
  /// it no longer narrows, so that a deep zoom keeps one step all the way down.
  static Sample about(const View& view);
  /// Whether the view is below that width.
  static bool are_all_alike(const View& view);

  void add(const Values& values);
  /// Without those whose bits are set.
  [[nodiscard]] Sample without(std::bitset<most> dropped) const;
  /// By trial runs: the rate in 1/s that a step has to follow for most of them.
  [[nodiscard]] double frequency() const;
  // NOLINTNEXTLINE(modernize-use-nullptr): no pointer here
  auto operator<=>(const Sample&) const = default;

  ModelRef model;
  Units units = {};
  std::size_t count = 0;
  std::vector<double> numbers = {};  ///< Each one's start, and then its constants.
};

/// What this share of the values are no more than. NaN counts as infinite.
double quantile_of(std::vector<double> values, double share);

}  // namespace swingmap
