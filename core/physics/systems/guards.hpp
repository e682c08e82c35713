#pragma once

#include "core/physics/systems/system.hpp"

namespace swingmap {

/// Walls are often typed as `y < 0 and y' < 0`, whose *guard* says that the motion is going in.
/// That is so whenever the first part becomes true, but with a guard the motion can't come to rest.
/// This gives the graph of Resets without those guards that make no other difference. Its inputs
/// are the translator's.
Exprs without_guards(Exprs events, const System& system, Translator& translator);

}  // namespace swingmap
