#include <future>

#include "tests/bench/bench.hpp"
#include "tests/support/driver.hpp"

namespace swingmap::bench {
namespace {

void against_exact() {
  fmt::print("| work | seconds | with `--exact` | ratio |\n| --- | --- | --- | --- |\n");
  const std::string picture = "-o map.png --size 1920x1080 ";
  const std::string movie =
      "-o zoom.mp4 --size 640x360 --center 2.2,2.6 --sweep width=6:1e-3 --time 10 ";
  for (const auto& [name, words] : std::initializer_list<std::pair<const char*, std::string>>{
           {"smooth", picture + "--center 2.2,2.6 --width 1e-5 --time 8 --fade 1"},
           {"striped", picture + "--center 2.72,0.5677 --width 3.7e-3 --time 10"},
           {"faded, 3×3",
            picture + "--center 1.7,1.1 --width 3 --time 10 --fade 1 --supersample 3"},
           {"the whole plane", picture + "--time 10"},
           {"a zoom movie of 10 s", movie},
           {"the same in 4 s", movie + "--duration 4"}}) {
    const auto seconds = [&](const std::string& options) {
      const Stopwatch stopwatch;
      const testing::Outcome outcome = testing::run_swingmap("render " + options);
      if (outcome.status != 0) throw std::runtime_error(outcome.output);
      return stopwatch.seconds();
    };
    // The first run compiles the kernels, which are then kept.
    const double own = std::min(seconds(words), seconds(words));
    const double exact = seconds(words + " --exact");
    fmt::print("| {} | {:.2f} | {:.1f} | {:.1f} |\n", name, own, exact, exact / own);
  }
}

void after_the_wheel() {
  fmt::print(
      "\n| width reached | time, s | complete after, s | longest frame, ms |\n| --- | --- | --- | "
      "--- |\n");
  testing::Driver driver(testing::scene_of("time=10 fade=1 center=2.2,2.6"), {1280, 720});
  Session& session = driver.session;
  driver.send(testing::Driver::move_to(testing::Driver::map_rect().middle()));
  while (session.map.navigator.frame().span.x > 1e-12) {
    auto wheel =
        std::async(std::launch::async, testing::run_shell, "xdotool click --repeat 8 --delay 60 4");
    double longest = 0;
    Stopwatch since_notch;
    for (bool turns = true; turns || !session.map.is_settled() || session.zoom_clock.is_busy();) {
      turns = wheel.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
      if (!driver.explorer.wait(0.01)) continue;
      const double width = session.map.navigator.frame().span.x;
      const Stopwatch frame;
      driver.explorer.frame();
      longest = std::max(longest, frame.seconds());
      if (width != session.map.navigator.frame().span.x) since_notch.lap();
    }
    fmt::print("| {:.0e} | {:.1f} | {:.2f} | {:.0f} |\n", session.map.navigator.frame().span.x,
               session.map.playback.time(), since_notch.seconds(), 1000 * longest);
  }
}

}  // namespace

void zoom_tables() {
  fmt::print("\n## Zooming\n\n");
  against_exact();
  after_the_wheel();
}

}  // namespace swingmap::bench
