#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/orbits/islands.hpp"
#include "tests/bench/bench.hpp"

namespace swingmap::bench {

using testing::plan_of;

void cpu_tables() {
  const std::string square = view + "size=350x350 dt=0.005 ";
  const double baseline = odeint_rate(plan_of(square));
  const double peak = fma_peak();
  fmt::print("\nCPU, {} threads; peak {:.0f} G float multiply-adds a second\n\n", thread_count(),
             peak / 1e9);
  fmt::print("| RK4 | M steps/s | × odeint | share of peak |\n| --- | --- | --- | --- |\n");
  fmt::print("| Boost.odeint, textbook equations, double | {:.1f} | 1 | |\n", baseline / 1e6);
  // The last target is the scalar fallback.
  for (std::size_t target = 0; target == 0 || target + 1 < CpuEngine::target_count(); ++target) {
    CpuEngine engine(target);
    for (const char* precision : {"single", "double"}) {
      const Plan plan =
          plan_of(square + fmt::format("time={} precision={}", target < 1 ? 5 : 1, precision));
      const double rate = map_rate(plan, engine);
      const double share = rate * multiplies_in(plan.kernel) * (plan.kernel.single ? 1 : 2) / peak;
      fmt::print("| {}, {} | {:.0f} | {:.1f} | {:.0f}% |\n", engine.name(), precision, rate / 1e6,
                 rate / baseline, 100 * share);
    }
  }

  CpuEngine engine;
  const auto seconds = [&](const std::string& words, int runs) {
    const auto discard = [](Cell /*corner*/, const Field& /*values*/) {};
    return best_seconds([&] { compute_map({plan_of(words)}, engine, discard); }, runs);
  };
  fmt::print("\n| work | result |\n| --- | --- |\n");
  fmt::print("| 1920×1080, single, dt 0.005, to t = 5 s | {:.2f} × real time |\n",
             5 / seconds(view + "size=1920x1080 dt=0.005 time=5", 2));
  for (const char* model : {"double", "compound"}) {
    const std::string plane = fmt::format("model={} size=350x350 time=100 ", model);
    fmt::print("| whole-plane flip map to t = 100 s, {} | {:.2f} × the state map's time |\n", model,
               seconds(plane + "map=flip", 3) / seconds(plane, 1));
  }
  const Stopwatch search;
  const std::size_t found =
      find_islands(testing::scene_of("model=compound g=9.8 size=1024x1024"), 20).size();
  fmt::print("| islands of the rods, 1024×1024, periods to 20 s | {} in {:.0f} s |\n", found,
             search.seconds());
}

}  // namespace swingmap::bench
