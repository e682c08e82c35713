#pragma once

#include <vector>

#include "core/graph/exact_machine.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

/// One pendulum of a plan at full precision: every number as typed, and the plan's own step.
/// It runs on through its map's event, so that it stays a smooth function of its start.
class ExactRun {
 public:
  /// See EventStep::marks.
  static constexpr std::size_t marks_an_arm = 3;

  /// The pendulum whose axis variables are at `point`. Its record is NaN if it can't exist.
  ExactRun(const Plan& plan, const std::array<Big, 2>& point);

  /// As the map lays it out, with angles wrapped.
  std::vector<Big> record;

  /// Takes steps of `h` with `bits` of precision. For an event map, each step adds its marks and
  /// then the new record to `log`.
  void advance(const Big& h, int steps, mpfr_prec_t bits, std::vector<Big>& log);

 private:
  const Program* program_;
  std::vector<Big> shared_;
};

}  // namespace swingmap
