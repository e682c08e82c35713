#pragma once

#include "core/physics/integrators/method.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// How pendulums are taken through time, with nothing left automatic.
struct Stepping {
  Integrator integrator = Integrator::rk4;
  Number dt;  ///< If it adapts: the first attempt, and the tick that time is counted in.
  Number tolerance = {};  ///< 0 unless it adapts.
  bool single = true;

  bool operator==(const Stepping&) const = default;
  [[nodiscard]] bool adapts() const { return integrator == Integrator::adaptive; }
  [[nodiscard]] Method method() const {
    if (adapts()) return Method::adaptive;
    return integrator == Integrator::dop853 ? Method::dop853 : Method::rk4;
  }
};

}  // namespace swingmap
