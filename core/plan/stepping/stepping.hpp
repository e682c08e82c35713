#pragma once

#include "core/physics/integrators/integrator.hpp"
#include "core/physics/models/units.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

inline constexpr double most_steps = 2e9;

/// How pendulums are taken through time, with nothing left automatic.
struct Stepping {
  const Integrator* integrator = &integrators::rk4;
  Number dt;  ///< If it adapts: the first attempt, and the tick that time is counted in.
  Number tolerance = {};  ///< 0 unless it adapts.
  bool single = true;
  Units units = {};

  bool operator==(const Stepping&) const = default;
  [[nodiscard]] bool adapts() const { return integrator->adapts(); }
};

}  // namespace swingmap
