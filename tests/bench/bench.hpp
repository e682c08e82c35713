#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "core/base/stopwatch.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::bench {

/// Off centre, so that no engine can skip a mirror half.
inline const std::string view = "center=0.3,0.2 width=2pi ";

/// The best of several runs, since noise only ever adds time.
template <class Work>
double best_seconds(const Work& work, int runs = 5) {
  double best = never;
  for (int run = 0; run < runs; ++run) {
    const Stopwatch stopwatch;
    work();
    best = std::min(best, stopwatch.seconds());
  }
  return best;
}

/// Steps really taken a second, over the whole of computing a map.
inline double map_rate(const Plan& plan, Engine& engine) {
  double steps = 0;
  const auto discard = [](Cell /*corner*/, const Field& /*values*/) {};
  const double seconds = best_seconds([&] { steps = compute_map({plan}, engine, discard).steps; });
  return steps / seconds;
}

/// Multiplications in one step, each of which takes a multiply-add unit.
double multiplies_in(const Kernel& kernel);

double odeint_rate(const Plan& plan);
/// With pow() as it is typed, or else with a square root.
double magnetic_odeint_rate(const Plan& plan, bool as_typed);
/// Float multiply-adds a second, counting every lane on every core.
double fma_peak();

/// Times whole `render` commands, with their peak memory.
void render_table(std::initializer_list<const char*> renders, int runs);

// Each prints Markdown tables.
void start_tables();
void gl_tables();
void cpu_tables();
void accuracy_tables(const std::string& plot_path);
void scale_tables();
void poster_tables();
void model_tables();
void volume_tables();
void typed_tables();
void instrument_tables();
void python_tables();
void deep_tables();
void shore_tables();
void zoom_tables();
void live_tables();
void window_tables();

}  // namespace swingmap::bench
