#include "app/gl/gl_engine.hpp"
#include "core/base/error.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "tests/bench/bench.hpp"

namespace swingmap::bench {

void model_tables() {
  fmt::print(
      "\n| model | odeint, M steps/s | CPU, single | × odeint | CPU, double | GL fragment, single "
      "|\n"
      "| --- | --- | --- | --- | --- | --- |\n");
  CpuEngine cpu;
  const std::vector<EngineOffer> gl = gl::offer_headless_engines();
  for (const char* model : {"double", "simple", "triple", "elastic", "space"}) {
    const auto plan = [&](const char* rest) {
      return testing::plan_of(
          fmt::format("model={} {} size=350x350 dt=0.005 {}", model, view, rest));
    };
    const double baseline = odeint_rate(plan(""));
    const double single = map_rate(plan("time=5"), cpu);
    fmt::print("| `{}` | {:.1f} | {:.0f} | {:.0f} | {:.0f} | {:.0f} |\n", model, baseline / 1e6,
               single / 1e6, single / baseline,
               map_rate(plan("time=2 precision=double"), cpu) / 1e6,
               map_rate(plan("time=2"), *gl.front().engine) / 1e6);
  }

  fmt::print(
      "\n| 350×350, single, dt 0.005 | CPU, × real time | GL fragment | CPU, share of the "
      "uncoupled rate |\n| --- | --- | --- | --- |\n");
  const double real_time = 350 * 350 / 0.005;
  const double uncoupled = map_rate(testing::plan_of(view + "time=2"), cpu);
  for (const char* words : {"coupling=20", "model=lattice x=1 spread=20"}) {
    const Plan plan = testing::plan_of(view + "time=2 dt=0.005 " + words);
    const double rate = map_rate(plan, cpu);
    fmt::print("| `{}` | {:.1f} | {:.2f} | {:.2f} |\n", words, rate / real_time,
               map_rate(plan, *gl.front().engine) / real_time, rate / uncoupled);
  }
}

void volume_tables() {
  render_table({"-o a.png --model triple --time 2 --size 1024x1024 --volume 64",
                "-o a.png --model triple --time 2 --size 1024x1024 --volume 256",
                "-o a.npy --model triple --time 2 --volume 256"},
               1);
}

}  // namespace swingmap::bench
