#pragma once

#include "core/plan/domains/domain.hpp"
#include "core/plan/stepping/stepping.hpp"

namespace swingmap {

/// The step that energy bounds alone suggest, from which the probe starts.
Number guessed_step(const StepDemands& demands, const Integrator* integrator = &integrators::rk4);
/// Where the adaptive integrator starts from, for this scene.
Stepping adaptive_guess(const Scene& scene, const View& view, const StepDemands& demands);
/// A stiff system's own motion is taken to be so much slower than its fastest decay.
inline constexpr double stiff_slowness = 100;

/// Beyond 20 variables, eliminating the Jacobian makes too large a graph.
inline bool may_be_stiff(const Model& model) { return model.has.units && model.state_size <= 20; }

/// Whether the stiff integrator would be far quicker than this stepping, over so many seconds.
bool is_stiff(const View& view, const StepDemands& demands, const Stepping& stepping, double time);

/// Only separate pendulums in hardware numbers can take steps of their own.
bool can_adapt(const Scene& scene, Precision precision);

/// Makes what the scene leaves automatic such that nine cells in ten keep their energy to 1e-4 of
/// its scale in a short run, and satisfy a Watch to the end of the timeline. `least` is the
/// precision that the view and the map need, or that the scene names. The engine has no say.
Stepping chosen_stepping(const Scene& scene, const View& view, const StepDemands& demands,
                         Precision least);

}  // namespace swingmap
