#pragma once

#include <memory>

#include "core/base/progress.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// One pendulum, followed forward in time in double precision, with continuous angles.
class Follower {
 public:
  Follower() = default;
  Follower(const Follower&) = delete;
  Follower& operator=(const Follower&) = delete;
  virtual ~Follower() = default;

  /// Times must not fall from call to call. All NaN once the run has blown up.
  virtual State state_at(double time) = 0;
};

/// Fehlberg's 7(8) pair with each step's error held to 1e-13.
std::unique_ptr<Follower> adaptive_follower(const Model& model, const Values& values);

/// Stays on whole steps, as a map does, and reaches each time by a shorter step on a copy.
std::unique_ptr<Follower> fixed_step_follower(const Model& model, const Values& values,
                                              Integrator integrator, double dt);

State start_state(const Model& model, const Values& values);

}  // namespace swingmap
