#include "core/base/error.hpp"
#include "tests/bench/bench.hpp"

namespace swingmap::bench {

void scale_tables() {
  fmt::print("\n| render | seconds | × the first | peak MB |\n| --- | --- | --- | --- |\n");
  double first = 0;
  for (const char* options :
       {"--size 350x350 --time 10", "--size 1107x1107 --time 10", "--size 350x350 --time 100",
        "--size 350x350 --time 10 --engine gl"}) {
    testing::Outcome outcome;
    const auto render = [&] {
      outcome = testing::run_swingmap(
          fmt::format("render -q -o map.png --center 0.3,0.2 {}", options), "/usr/bin/time -f %M");
    };
    const double seconds = best_seconds(render, 2);
    if (outcome.status != 0) throw Failure("{}", outcome.output);
    if (first == 0) first = seconds;
    fmt::print("| `{}` | {:.2f} | {:.1f} | {:.0f} |\n", options, seconds, seconds / first,
               std::stod(outcome.output) * 1024 / 1e6);
  }
}

}  // namespace swingmap::bench
