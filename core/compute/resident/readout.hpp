#pragma once

// What an engine makes of records where they lie: the graph's counterpart of read_record().

#include "core/compute/engines/formula.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

/// A cell's values in a formula. Where `sound` is 0 or `waiting` is 1 they mean nothing.
struct Readout {
  /// Gives the formula its first two ports, for the records and the fixed numbers, and its first
  /// shared inputs, for readout_inputs().
  Readout(Formula& formula, const Kernel& kernel, Beyond edges);

  Exprs record;  ///< As the mirror-image start would have it, if that is asked for.
  Exprs values;
  Exprs constants;
  Expr time;
  Expr sound;    ///< 1, or 0 if it has blown up or can't exist.
  Expr exists;   ///< 1 or 0.
  Expr waiting;  ///< 1 if its event has not come, or else 0.
};

/// What lies beyond the plan's cells, for those that feel their neighbours.
Beyond edges_of(const Plan& plan);

std::vector<double> readout_inputs(const Plan& plan, const Moment& moment, bool mirrored);

/// How many numbers a cell needs that never change: its own constants, if it has any, and then what
/// its map needs to know of its start.
std::size_t fixed_count(const Kernel& kernel);
void write_fixed(const Plan& plan, Cell cell, double* numbers);

}  // namespace swingmap
