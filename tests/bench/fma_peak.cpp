#include "core/base/parallel.hpp"
#include "core/graph/routine.hpp"
#include "tests/bench/bench.hpp"

namespace swingmap::bench {

double fma_peak() {
  // Enough independent chains to cover the latency of two units.
  constexpr std::size_t chains = 12;
  constexpr int rounds = 2'000'000;
  Graph graph{inputs(Op::lane, 0, chains), chains};
  for (Expr& value : graph.results) value = value * 0.99 + 1;
  const CpuTarget& target = cpu_targets().front();
  const Routine routine(graph, {Real::float32, target.fuses}, target, 1);
  routine.compile();
  const std::size_t tasks = 16 * static_cast<std::size_t>(thread_count());
  const double seconds = best_seconds([&] {
    for_each_index(tasks, 1, [&](std::size_t /*task*/) {
      std::vector<float> values(routine.block());
      const std::array<std::int64_t, chains> offsets{};
      routine.run(
          {nullptr, values.data(), offsets.data(), values.data(), offsets.data(), 1, rounds});
    });
  });
  return static_cast<double>(tasks * routine.block() * chains) * rounds / seconds;
}

}  // namespace swingmap::bench
