#include "core/physics/cpu_kernels.hpp"

namespace swingmap {
namespace {

/// How many vectors to step together, as measured on AVX2.
std::size_t vectors_for(const Kernel& kernel, const CpuTarget& target) {
  // A tangent is a second independent chain by itself, and a stage's sites overlap.
  if (kernel.coupled || kernel.map->has(Part::tangent) || kernel.model->is_large()) return 1;
  // With one arm, a step of RK4 is short and mostly one chain.
  const bool waits_long = kernel.model->watched.size() == 1 &&
                          kernel.integrator->evaluations <= 4 &&
                          kernel.record_size() < 2 * kernel.model->state_size;
  return target.interleaved * (waits_long ? 2 : 1);
}

}  // namespace

std::size_t shared_constants_of(const Kernel& kernel) {
  const bool shares = !kernel.own_constants && kernel.model->layout == Layout::pendulum;
  return shares ? kernel.model->constant_count : 0;
}

KernelInputs cpu_inputs(const Kernel& kernel) {
  const std::size_t size = kernel.working_size();
  const std::size_t shared = shared_constants_of(kernel);
  const std::size_t own = kernel.constant_count() - shared;
  return {inputs(Op::lane, 0, size),
          joined(inputs(Op::shared, first_shared_constant, shared), inputs(Op::lane, size, own)),
          inputs(Op::shared, 0, KernelInputs::clock_size),
          inputs(Op::lane, size + own, Side::count * kernel.model->state_size)};
}

Graph cpu_graph(const Kernel& kernel) {
  return {kernel_results(kernel, cpu_inputs(kernel)), kernel.coupled ? 0 : kernel.working_size()};
}

const Routine& cpu_routine(const Kernel& kernel, std::size_t target) {
  const Kernel key = kernel.as_compiled();
  const Routine& routine = key.model->memo.get(std::pair(key, target), [&] {
    const CpuTarget& cpu = cpu_targets().at(target);
    return Routine(
        cpu_graph(key),
        {kernel.single ? Real::float32 : Real::float64, cpu.fuses, false, key.rough_sines}, cpu,
        vectors_for(key, cpu));
  });
  routine.compile();
  return routine;
}

}  // namespace swingmap
