#include "core/base/error.hpp"
#include "tests/bench/bench.hpp"

namespace swingmap::bench {

void render_table(std::initializer_list<const char*> renders, int runs) {
  fmt::print("\n| render | seconds | × the first | peak MB |\n| --- | --- | --- | --- |\n");
  double first = 0;
  for (const char* options : renders) {
    testing::Outcome outcome;
    const auto render = [&] {
      outcome = testing::run_swingmap(fmt::format("render -q {}", options), "env time -f %M");
    };
    const double seconds = best_seconds(render, runs);
    if (outcome.status != 0) throw Failure("{}", outcome.output);
    if (first == 0) first = seconds;
    fmt::print("| `{}` | {:.2f} | {:.1f} | {:.0f} |\n", options, seconds, seconds / first,
               std::stod(outcome.output) * 1024 / 1e6);
  }
}

void scale_tables() {
  render_table({"-o a.png --center 0.3,0.2 --size 350x350 --time 10",
                "-o a.png --center 0.3,0.2 --size 1107x1107 --time 10",
                "-o a.png --center 0.3,0.2 --size 350x350 --time 100",
                "-o a.png --center 0.3,0.2 --size 350x350 --time 10 --engine gl"},
               2);
}

void poster_tables() {
  render_table({"-o a.tif --size 4096x4096 --time 1", "-o a.tif --size 12953x12953 --time 1",
                "-o a.png --size 4096x4096 --time 1", "-o a.png --size 12953x12953 --time 1",
                "-o a.npy --size 4096x4096 --time 1", "-o a.tif --size 4096x4096 --time 1 --work w",
                "-o a.tif --size 4096x4096 --time 1 --work w --palette ember",
                "-o a.tif --size 32768x32768 --time 0.1 --show-axes"},
               1);
  render_table({"-o a.png --size 1280x720 --time 10", "-o a.mp4 --size 1280x720 --time 10"}, 1);
}

}  // namespace swingmap::bench
