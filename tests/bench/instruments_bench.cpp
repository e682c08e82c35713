#include <sstream>

#include "core/base/files.hpp"
#include "tests/bench/bench.hpp"

namespace swingmap::bench {

void instrument_tables() {
  std::istringstream baseline(testing::run_shell("'" SWINGMAP_PYTHON "' '" SWINGMAP_SOURCE
                                                 "/tests/bench/scipy_baseline.py'")
                                  .output);
  write_file("driven.toml",
             testing::system_of("x'' = -1.5*pi*x' - 9*pi^2*sin(x) + 9*pi^2*gamma*cos(2*pi*t)",
                                "angles = ['x']\n[system.parameters]\ngamma = 1"));
  fmt::print("\n| section | points | seconds | × a SciPy loop |\n| --- | --- | --- | --- |\n");
  for (const auto& [name, options] :
       {std::pair(
            "1,000 values of a drive, 500 cycles each",
            "driven.toml --center=-pi/2,0 --sweep gamma=1.06:1.087 --samples 1000 --time 500"),
        {"1,024 double pendulums for 2,600 s",
         "--center 1,1 --width 1 --size 32x32 --cross theta1=0 --time 2600"}}) {
    double a_point = 0;
    baseline >> a_point;
    const std::string command = fmt::format("section -q -o points.csv {}", options);
    const double seconds = best_seconds([&] { testing::run_swingmap(command); }, 2);
    const auto points =
        static_cast<double>(std::ranges::count(read_file("points.csv", 1 << 30), '\n') - 1);
    fmt::print("| {} | {:.0f} | {:.1f} | {:.0f} |\n", name, points, seconds,
               a_point * points / seconds);
  }
}

void python_tables() {
  fmt::print("{}", testing::run_shell("PYTHONPATH='" SWINGMAP_PACKAGES "' '" SWINGMAP_PYTHON
                                      "' '" SWINGMAP_SOURCE "/tests/bench/evolve_bench.py'")
                       .output);
}

}  // namespace swingmap::bench
