#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/engine/engine.hpp"

namespace swingmap {

/// The kernels as compiled for one precision and one set of vector instructions.
struct VectorTarget {
  std::string_view name;
  std::size_t block;  ///< The most pendulums that are stepped together.
  /// Engine::advance on the calling thread.
  void (*advance)(const Kernel&, Pendulums, double h, int steps);
};

/// The targets that this CPU can run, best first.
template <class Scalar>
const std::vector<VectorTarget>& vector_targets();
template <>
const std::vector<VectorTarget>& vector_targets<float>();
template <>
const std::vector<VectorTarget>& vector_targets<double>();

}  // namespace swingmap
