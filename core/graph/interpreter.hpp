#pragma once

#include "core/graph/lanes.hpp"
#include "core/graph/program.hpp"

namespace swingmap {

/// Runs a program of floats or doubles as it stands. It gives the bits that compiled code gives.
void interpret(const Program& program, const Lanes& lanes);

}  // namespace swingmap
