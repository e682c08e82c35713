#pragma once

#include "core/compute/deep/chart.hpp"

namespace swingmap {

/// A rectangle of a plan's places.
struct PatchBox {
  glm::dvec2 middle;
  glm::dvec2 reach;  ///< Half its span.

  [[nodiscard]] glm::dvec2 at(glm::dvec2 place) const { return middle + reach * place; }
};

/// The few pendulums that stand for all those of a box: a Patch's nodes and its check points. They
/// are stepped in doubles, for as long as the polynomials through the nodes hold.
class PatchRun {
 public:
  /// `record_at` writes the record that the pendulum at a place in the box has at step `from`. The
  /// polynomials may be off by `tolerance`, as a share of how far the records spread.
  PatchRun(const Plan& plan, const PatchBox& box, double tolerance, std::int64_t from,
           const std::function<void(glm::dvec2, double*)>& record_at);

  [[nodiscard]] std::int64_t step() const { return step_; }
  /// Whether the polynomials would not last another leg.
  [[nodiscard]] bool has_ended() const { return has_ended_; }
  /// Takes legs up to `goal`, unless it ends first. Returns the pendulum-steps taken.
  double advance(const Plan& plan, std::int64_t goal);
  /// The numbers of a record that come before any clock.
  [[nodiscard]] Patch patch(const Kernel& kernel) const;

 private:
  /// The nodes, the check points and one spare, which fill whole vectors.
  static constexpr std::size_t lanes = 32;
  using Row = std::array<double, lanes>;

  /// Each pendulum's number i less the middle one's, in a form that varies smoothly.
  [[nodiscard]] Row offsets_of(const Kernel& kernel, std::size_t i) const;
  [[nodiscard]] bool holds(const Kernel& kernel) const;

  /// The record's numbers, and then any constants of their own. In place of an event's clock is the
  /// highest overshoot of the last leg.
  std::vector<Row> rows_;
  double tolerance_;
  std::int64_t step_;
  bool has_ended_ = false;
};

}  // namespace swingmap
