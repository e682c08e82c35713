#pragma once

#include "core/plan/domains/domain.hpp"
#include "core/plan/stepping/stepping.hpp"

namespace swingmap {

/// The step that energy bounds alone suggest, from which the probe starts.
Number guessed_step(const StepDemands& demands, const Integrator* integrator = &integrators::rk4);
/// Where the adaptive integrator starts from, for this scene.
Stepping adaptive_guess(const Scene& scene, const View& view, const StepDemands& demands);
/// Only separate pendulums in hardware numbers can take steps of their own.
bool can_adapt(const Scene& scene, Precision precision);

/// Makes what the scene leaves automatic such that nine cells in ten keep their energy to 1e-4 of
/// its scale at the default time. `least` is the precision that the view and the map need, or that
/// the scene names. It depends on neither the scene's time nor its engine.
Stepping chosen_stepping(const Scene& scene, const View& view, const StepDemands& demands,
                         Precision least);

}  // namespace swingmap
