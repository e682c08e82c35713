#pragma once

#include <memory>

#include "core/base/progress.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

inline constexpr double trace_tolerance = 1e-13;

/// One pendulum, followed forward in time, with continuous angles.
class Trajectory {
 public:
  Trajectory() = default;

  Trajectory& operator=(const Trajectory&) = delete;
  virtual ~Trajectory() = default;

  /// Times must not fall from call to call. All NaN once the run has blown up.
  virtual State state_at(double time) = 0;

  /// The watched variables at the last whole step, from a run that has more digits than a State.
  [[nodiscard]] virtual std::vector<Big> exact_angles() const { return {}; }

 protected:
  Trajectory(const Trajectory&) = default;
};

/// With each step's error held to the tolerance. With no integrator, it takes stiff steps once
/// those prove far longer.
std::unique_ptr<Trajectory> adaptive_trajectory(const Model& model, const Values& values,
                                                double tolerance = trace_tolerance,
                                                const Integrator* integrator = nullptr);

/// Stays on whole steps, as a map does, and reaches each time by a shorter step on a copy.
std::unique_ptr<Trajectory> fixed_step_trajectory(const Model& model, const Values& values,
                                                  const Integrator& integrator, double dt);

/// The same for the centre of a deep plan, at full precision throughout.
std::unique_ptr<Trajectory> exact_trajectory(const Plan& plan);

State start_state(const Model& model, const Values& values);
/// Adds whole turns to `state`, so that it follows on from `before`, `interval` seconds earlier.
void continue_angles(const Model& model, const State& before, double interval, State& state);

}  // namespace swingmap
