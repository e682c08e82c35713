#pragma once

// Small formulas that move records about on an engine.

#include "core/compute/engines/engine.hpp"

namespace swingmap {

/// Gives a port's `depth` numbers, `times` over.
const Formula& repeating(std::size_t depth, bool single, int times);

/// Takes each number from the second port if its shared input is positive, or else from the first.
const Formula& choosing(std::size_t depth, bool single);

/// Gives the record that the mirror-image start would have.
const Formula& mirroring(const Kernel& kernel);

/// Begins with a Readout, and gives one float: 1 where a pendulum has blown up, or else 0.
const Formula& flagging_blown_up(const Kernel& kernel);

/// Of adaptive records and the limit of their goal, gives adaptive::is_busy() as a float.
const Formula& flagging_busy(const Kernel& kernel);

/// Adds up a part of a plane of floats where it lies, and reads back only a few numbers.
double sum_of(Engine& engine, const Planes& numbers, const Area& part);

}  // namespace swingmap
