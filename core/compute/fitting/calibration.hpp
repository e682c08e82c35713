#pragma once

#include "core/compute/fitting/recording.hpp"

namespace swingmap {

/// What the rows about one row say of the motion there.
struct LocalMotion {
  State state;               ///< What was not recorded is as in `values`.
  Eigen::RowVectorXd bends;  ///< The second derivative of each recorded variable.
};
/// From a cubic through the rows within `reach` seconds, or at least seven of them.
LocalMotion motion_at(const Recording& recording, std::size_t row, const Model& model,
                      const Values& values, double reach);

/// Turns a recording's angles into continuous radians from straight down. Whatever the user has not
/// said of their unit and zero is chosen so that the accelerations are most like those of `guess`.
/// If its free lengths are far out, they are scaled to suit. Throws InputError.
void calibrate(Recording& recording, const RecordingOrder& order, Scene& guess,
               std::span<const std::size_t> free);

}  // namespace swingmap
