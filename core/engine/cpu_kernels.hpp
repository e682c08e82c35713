#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/engine/engine.hpp"

namespace swingmap {

/// How a coupled field lies in memory, as planes of floats or doubles.
struct StageLayout {
  const Model* model = nullptr;
  std::size_t columns = 0;
  std::size_t pitch = 0;   ///< From one row to the next.
  std::size_t area = 0;    ///< From one number's plane to the next.
  std::size_t shared = 0;  ///< 0, or the count of the model's constants if all sites share them.
  const double* shared_constants = nullptr;
};

/// Where one row starts in the first plane of each kind. See take_stage() in site.hpp.
struct StageRow {
  const void* stage;
  void* next_stage;
  void* start;
  void* sum;
  const void* constants;
};

/// The kernels as compiled for one precision and one set of vector instructions.
struct VectorTarget {
  std::string_view name;
  std::size_t block;  ///< The most pendulums that are stepped together.
  bool fuses;         ///< Whether it has fused multiply-adds, which round once.
  /// Engine::advance on the calling thread.
  void (*advance)(const Kernel&, Pendulums, double h, int steps);
  void (*take_stage)(const StageLayout&, const StageOfStep<double>&, const StageRow&);
};

/// The targets that this CPU can run, best first.
template <class Scalar>
const std::vector<VectorTarget>& vector_targets();
template <>
const std::vector<VectorTarget>& vector_targets<float>();
template <>
const std::vector<VectorTarget>& vector_targets<double>();

}  // namespace swingmap
