#pragma once

#include <span>

#include "core/base/big.hpp"
#include "core/graph/program.hpp"

namespace swingmap {

/// The same direction as an angle in [−π, π], to the angle's own precision. NaN for a run that has
/// blown up, whose sines would take MPFR for ever.
Big wrapped(const Big& angle);

/// Runs a program of Real::mpfr on one lane, rounding every operation to `bits`.
class ExactMachine {
 public:
  /// The program must outlive it.
  ExactMachine(const Program& program, mpfr_prec_t bits, std::span<const Big> shared);

  /// Takes the next step. The carried results replace the first of `lane`.
  void step(std::span<Big> lane);
  [[nodiscard]] const Big& result(std::size_t i) const { return values_[program_.results[i]]; }

 private:
  void execute(std::size_t place);

  const Program& program_;
  std::vector<Big> values_;
  /// For a sine or cosine, the other of the same angle, or 0: together they cost little more.
  std::vector<std::uint32_t> partners_;
  std::int64_t steps_ = 0;
};

}  // namespace swingmap
