#pragma once

#include "core/physics/systems/system.hpp"

namespace swingmap {

/// Walls are often typed as `y < 0 and y' < 0`, whose *guard* says that the motion is going in.
/// This gives the level without such a guard, or else as it is. Its inputs are the translator's.
Expr without_guard(const Expr& level, const System& system, Translator& translator);

}  // namespace swingmap
