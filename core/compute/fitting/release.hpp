#pragma once

#include "core/compute/fitting/first_guess.hpp"

namespace swingmap {

/// The rows in which the pendulum swings freely: from its release until it is caught, if it is.
/// `fitted` is the pendulum as it was fitted to the rows of `known`, and `clock` is its drive's
/// time at the recording's first row.
RowRange free_swing(const Recording& recording, RowRange known, const Scene& fitted, double clock);

}  // namespace swingmap
