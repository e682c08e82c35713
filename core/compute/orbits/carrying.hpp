#pragma once

#include "core/base/progress.hpp"
#include "core/compute/orbits/shooter.hpp"

namespace swingmap {

/// An island's orbit, after its pendulum's parameters have changed.
struct Carried {
  Orbit orbit;        ///< If it died, the last that was stable.
  std::string death;  ///< How that happened, in a sentence; empty if it lives.
};

/// Changes the parameters by degrees from one scene's to the other's, and keeps to the stable part
/// of the orbit's family. Both must be of one model, with no island_obstacle().
Carried carry_orbit(const Scene& from, const Scene& to, const Orbit& orbit,
                    const Progress& progress = ignore_progress);

/// The scene, with its view moved as far as the orbit has.
Scene following(Scene scene, const Orbit& before, const Orbit& after);

}  // namespace swingmap
