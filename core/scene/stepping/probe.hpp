#pragma once

// Trial runs of a few of a scene's pendulums. They use the CPU's kernels whatever the engine, so
// they give the same answer on every machine that has fused multiply-add.

#include "core/physics/kernel.hpp"
#include "core/scene/stepping/stepping.hpp"
#include "core/scene/view.hpp"

namespace swingmap {

/// Some pendulums of one model, all of which can exist.
struct Specimens {
  static constexpr std::size_t most = 64;

  /// Spread evenly over a rectangle of the scene's plane, and through a volume's layers.
  static Specimens spread(const Scene& scene, glm::dvec2 middle, glm::dvec2 span);
  /// Every cell of a flat scene that has no more than `most`.
  static Specimens every_cell(const Scene& scene);

  void add(const Values& values);
  auto operator<=>(const Specimens&) const =
      default;  // NOLINT(modernize-use-nullptr): no pointer here

  const Model* model = nullptr;
  std::size_t count = 0;
  std::vector<double> numbers = {};  ///< Each one's start, and then its constants.
};

struct ProbeResult {
  /// The energy gained or lost in error, as a share of its scale. For a model with no energy, it is
  /// the sum of the errors of ten stretches of the run. It is infinite for a run that blows up.
  double drift = 0;
  double steps = 0;  ///< That a pendulum takes, on average.
};

/// What is asked of a probe.
struct ProbeQuestion {
  double time = 0;        ///< The drift is wanted for this time,
  double run_time = 0;    ///< and is extrapolated from a run of no more than this.
  double quantile = 0.9;  ///< The share of the specimens that drift no more.
  double enough = never;  ///< A run may stop once the answer is known to be more.

  auto operator<=>(const ProbeQuestion&) const =
      default;  // NOLINT(modernize-use-nullptr): no pointer here
};

/// Recent answers are remembered. It waits for the compiler on any thread.
ProbeResult probe(const Specimens& specimens, const Stepping& stepping,
                  const ProbeQuestion& question);

/// The one kernel that serves every probe of a model by this method and precision.
Kernel probe_kernel(const Model& model, Method method, bool single);

}  // namespace swingmap
