#pragma once

#include "core/graph/program.hpp"

namespace swingmap {

/// Where a program finds its numbers, which are floats or doubles as its arithmetic says. Lane j of
/// input i is at inputs[input_offsets[i] + j], and results go likewise; they may overwrite inputs.
struct Lanes {
  const double* shared = nullptr;
  const void* inputs = nullptr;
  const std::int64_t* input_offsets = nullptr;
  void* results = nullptr;
  const std::int64_t* result_offsets = nullptr;
  std::int64_t count = 1;  ///< From 1. Compiled code rounds it up to whole blocks, so leave room.
  std::int64_t steps = 1;  ///< From 1.
  const float* table = nullptr;  ///< For look_up().
};

/// Runs a program of floats or doubles as it stands. It gives the bits that compiled code gives.
void interpret(const Program& program, const Lanes& lanes);

}  // namespace swingmap
