#pragma once

// Trial runs of a few of a scene's pendulums. They use the CPU's kernels whatever the engine, so
// they give the same answer on every machine that has fused multiply-add.

#include <bitset>

#include "core/physics/kernel.hpp"
#include "core/plan/stepping/sample.hpp"
#include "core/plan/stepping/stepping.hpp"

namespace swingmap {

struct ProbeResult {
  /// The energy gained or lost in error, as a share of its scale. Where that would not show errors,
  /// it is the sum of the errors of ten stretches of the run, against a twin at half the step. It
  /// is infinite for a run that blows up.
  double drift = 0;
  double steps = 0;                     ///< That a pendulum takes, on average.
  std::bitset<Sample::most> lost = {};  ///< Those that have blown up, at a fixed step.
};

/// What is asked of a probe.
struct ProbeQuestion {
  double time = 0;        ///< The drift is wanted for this time,
  double run_time = 0;    ///< and is extrapolated from a run of no more than this.
  double quantile = 0.9;  ///< The share of the sample that drift no more.
  double enough = never;  ///< A run may stop once the answer is known to be more.
  /// Adaptive steps must follow a nudge too, even where the motion rests. `steps` is then the
  /// median.
  bool with_tangent = false;

  // NOLINTNEXTLINE(modernize-use-nullptr): no pointer here
  auto operator<=>(const ProbeQuestion&) const = default;
};

/// Recent answers are remembered. It waits for the compiler on any thread.
ProbeResult probe(const Sample& sample, const Stepping& stepping, const ProbeQuestion& question);

/// The one kernel that serves every probe of a model by this integrator and precision.
Kernel probe_kernel(const Model& model, const Integrator* integrator, bool single);

}  // namespace swingmap
