#pragma once

// Trial runs of a few of a scene's pendulums. They use the CPU's kernels whatever the engine, so
// they give the same answer on every machine that has fused multiply-add.

#include <bitset>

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

  /// About the view, on a coarse grid, so that a small move keeps the step. Below a certain width
  /// it
  /// no longer narrows, so that a deep zoom keeps one step all the way down.
  static Specimens about_the_view(const Scene& scene);
  /// Whether the view is below that width.
  static bool are_all_alike(const Scene& scene);

  void add(const Values& values);
  /// Without those whose bits are set.
  [[nodiscard]] Specimens without(std::bitset<most> dropped) const;
  /// For a typed system: the rate in 1/s that a step has to follow for most of them.
  [[nodiscard]] double pace() const;
  auto operator<=>(const Specimens&) const =
      default;  // NOLINT(modernize-use-nullptr): no pointer here

  ModelRef model;
  std::size_t count = 0;
  std::vector<double> numbers = {};  ///< Each one's start, and then its constants.
};

struct ProbeResult {
  /// The energy gained or lost in error, as a share of its scale. For a model that is not judged by
  /// that, it is
  /// the sum of the errors of ten stretches of the run. It is infinite for a run that blows up.
  double drift = 0;
  double steps = 0;                        ///< That a pendulum takes, on average.
  std::bitset<Specimens::most> lost = {};  ///< Those that have blown up, at a fixed step.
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

/// Otherwise a probe compares each run with a twin at half the step.
bool is_judged_by_energy(const Model& model);

/// The one kernel that serves every probe of a model by this method and precision.
Kernel probe_kernel(const Model& model, Method method, bool single);

}  // namespace swingmap
