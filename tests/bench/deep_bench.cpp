#include "core/compute/deep/atlas.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "tests/bench/bench.hpp"

namespace swingmap::bench {

void deep_tables() {
  fmt::print(
      "\n| width | time (s) | survey (s) | whole map (s) | double view (s) | deep over double |\n"
      "| --- | --- | --- | --- | --- | --- |\n");
  CpuEngine engine;
  const auto discard = [](Cell /*corner*/, const Field& /*values*/) {};
  for (const auto& [width, time] : {std::pair("1e-30", 43), {"1e-100", 150}}) {
    const std::string common = fmt::format("size=1024x1024 time={} ", time);
    const Plan deep = testing::plan_of(common + "center=2.2,2.6 width=" + width);
    const Plan ordinary = testing::plan_of(common + view + "precision=double");
    // Once each, since a survey is kept.
    Stopwatch stopwatch;
    chart_covering(deep, moment_at(time, deep.dt.value()).steps, ignore_progress);
    const double survey = stopwatch.seconds();
    compute_map({deep}, engine, discard);
    const double whole = stopwatch.lap();
    compute_map({ordinary}, engine, discard);
    const double baseline = stopwatch.lap();
    fmt::print("| {} | {} | {:.1f} | {:.1f} | {:.1f} | {:.2f} |\n", width, time, survey, whole,
               baseline, whole / baseline);
  }
}

}  // namespace swingmap::bench
