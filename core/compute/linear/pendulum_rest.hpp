#pragma once

#include <Eigen/Core>

#include "core/scene/scene.hpp"

namespace swingmap {

/// Small undamped vibrations about a rest.
struct Linearised {
  Eigen::VectorXd rest;
  Eigen::VectorXd squares;       ///< Of the angular frequencies; exactly 0 for a free motion.
  Eigen::MatrixXd shapes;        ///< One to a column.
  Eigen::MatrixXd braking = {};  ///< −∂a/∂v; empty if it is not known.
};

/// Of the pendulum at the scene's centre. It works in many digits, since a stiff spring's stretch
/// and a slow swing beside it are both lost in a double's rounding. Throws InputError if no rest is
/// stable.
Linearised pendulum_at_rest(const Scene& scene);

}  // namespace swingmap
