#pragma once

#include <vector>

#include "core/scene/plan.hpp"

namespace swingmap {

/// The best picture so far: exact values where they are known, and elsewhere a guess from the last
/// view or a nearby cell.
class Preview {
 public:
  [[nodiscard]] const Field& field() const { return field_; }
  [[nodiscard]] bool is_exact(Cell cell) const { return blur_[field_.size.index_of(cell)] == 0; }
  [[nodiscard]] std::size_t count_guesses() const;

  /// Moves and scales the picture from `before`'s view, if any, to `after`'s. Cells stay exact
  /// where both start the very same pendulum.
  void reframe(const Plan* before, const Plan& after);
  /// Time has moved on by `seconds`, so guesses are worse. Exact cells become guesses if `all`.
  void age(double seconds, bool all);
  /// Makes a cell a guess, if it is not one already.
  void doubt(Cell cell);
  /// Sets a cell and its mirror image. Cells up to `reach` away take the value as their guess if
  /// theirs is worse. With no reach, different cells may be set from different threads.
  void set(const Plan& plan, Cell cell, const double* values, int reach);

 private:
  void spread(Cell cell, int reach);

  Field field_;
  /// Roughly how many cells away each value really belongs; 0 is exact.
  std::vector<float> blur_;
};

}  // namespace swingmap
