#include "core/engine/cpu_engine.hpp"

#include <algorithm>

#include "core/base/parallel.hpp"
#include "core/engine/cpu_coupled.hpp"

namespace swingmap {

std::size_t CpuEngine::target_count() { return vector_targets<float>().size(); }

std::string_view CpuEngine::instructions() const {
  return vector_targets<float>().at(target_).name;
}

bool CpuEngine::fuses() const { return vector_targets<float>().at(target_).fuses; }

std::string CpuEngine::name() const { return "CPU " + std::string(instructions()); }

std::size_t CpuEngine::least_batch() const {
  return 4 * vector_targets<float>().at(target_).block * static_cast<std::size_t>(thread_count());
}

void CpuEngine::advance(const Kernel& kernel, Pendulums pendulums, double h, int steps) {
  const VectorTarget& target =
      (kernel.single ? vector_targets<float>() : vector_targets<double>()).at(target_);
  const std::size_t size = kernel.record_size();
  const std::size_t stride = kernel.constants_stride();
  const std::size_t count = pendulums.records.size() / size;
  const std::size_t blocks = (count + target.block - 1) / target.block;
  constexpr std::size_t steps_worth_a_task = 8192;
  const std::size_t grain =
      1 + steps_worth_a_task / (target.block * static_cast<std::size_t>(steps + 1));
  in_parallel(blocks, grain, [&](std::size_t begin, std::size_t end) {
    const std::size_t first = begin * target.block;
    const std::size_t used = std::min(count, end * target.block) - first;
    target.advance(kernel,
                   {pendulums.records.subspan(first * size, used * size),
                    pendulums.constants.subspan(first * stride)},
                   h, steps);
  });
}

void CpuEngine::advance_coupled(const Kernel& kernel, Pendulums sites, const Coupling& coupling,
                                const Steps& steps) {
  if (kernel.single)
    return swingmap::advance_coupled(vector_targets<float>().at(target_), kernel, sites, coupling,
                                     steps, floats_);
  swingmap::advance_coupled(vector_targets<double>().at(target_), kernel, sites, coupling, steps,
                            doubles_);
}

void CpuEngine::release_scratch() {
  floats_ = std::vector<float>();
  doubles_ = std::vector<double>();
}

}  // namespace swingmap
