#include "core/compute/engines/cpu_kernels.hpp"

#include "core/base/memo.hpp"
#include "core/physics/coupled/site.hpp"
#include "core/physics/maps/map.hpp"

namespace swingmap {
namespace {

/// How many vectors to step together, as measured on AVX2.
std::size_t vectors_for(const Kernel& kernel, const CpuTarget& target) {
  // A tangent is a second independent chain by itself, and a stage's sites overlap. Two copies of
  // DOP853's twelve stages would not fit in the processor's cache of instructions.
  if (kernel.coupled || kernel.map->has(Part::tangent) || kernel.method == Method::dop853) return 1;
  // With one arm, or a change of coordinates, a step is mostly one long chain.
  const Model& model = *kernel.model;
  const bool waits_long =
      kernel.record_size() < 2 * model.state_size && (model.angles == 1 || model.dynamics.enter);
  return target.interleaved * (waits_long ? 2 : 1);
}

}  // namespace

std::size_t shared_constants_of(const Kernel& kernel) {
  const bool shares = !kernel.own_constants && kernel.model->layout == Layout::pendulum;
  return shares ? kernel.model->constant_count : 0;
}

Graph cpu_graph(const Kernel& kernel) {
  const Model& model = *kernel.model;
  const Exprs record = inputs(Op::lane, 0, kernel.record_size() * (kernel.coupled ? 3 : 1));
  const std::size_t shared = shared_constants_of(kernel);
  const std::size_t own = kernel.constant_count() - shared;
  const Exprs constants = joined(inputs(Op::shared, first_shared_constant, shared),
                                 inputs(Op::lane, record.size(), own));
  const Exprs head = inputs(Op::shared, 0, first_shared_constant);
  if (kernel.coupled) {
    const Exprs neighbours = inputs(Op::lane, record.size() + own, Side::count * model.state_size);
    return {staged_record(model, record, constants, neighbours,
                          {head[0], head[1], head[2], {head[3], head[4]}})};
  }
  const Expr time = (head[2] + Expr::make(Op::step)) * head[1];
  return {
      kernel.map->stepped({model, kernel.method, kernel.lossy, constants, head[0], time}, record),
      record.size()};
}

const Routine& cpu_routine(const Kernel& kernel, std::size_t target) {
  static Memo<std::pair<Kernel, std::size_t>, Routine> routines;
  Kernel key = kernel;
  if (kernel.coupled) {
    key = {kernel.model, {}, {}, true, kernel.single, kernel.own_constants, true};
  }
  const Routine& routine = routines.get({key, target}, [&] {
    const CpuTarget& cpu = cpu_targets().at(target);
    return Routine(cpu_graph(key), {kernel.single ? Real::float32 : Real::float64, cpu.fuses}, cpu,
                   vectors_for(key, cpu));
  });
  routine.compile();
  return routine;
}

}  // namespace swingmap
