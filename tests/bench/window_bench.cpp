#include <future>

#include "core/scene/plane.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/driver.hpp"

namespace swingmap::bench {
namespace {

using testing::Driver;

/// Prints the grid and the speed reached, and the frames and new pictures a second.
void play(Driver& driver) {
  LiveMap& map = driver.session.map;
  int frames = 0;
  int pictures = 0;
  map.playback.restart();
  const Stopwatch wall;
  for (double shown = 0; wall.seconds() < 5; ++frames) {
    driver.explorer.wait(0.1);
    driver.explorer.frame();
    pictures += std::exchange(shown, map.shown()->time()) != map.shown()->time() ? 1 : 0;
  }
  const auto [columns, rows] = map.shown()->grid;
  fmt::print(" {}×{} | {:.2f} | {:.0f} | {:.0f} |", columns, rows,
             map.shown()->time() / wall.seconds(), frames / wall.seconds(),
             pictures / wall.seconds());
  map.playback.pause();
}

/// Prints the frame times while the wheel turns in and out.
void zoom(Driver& driver) {
  driver.session.map.playback.seek(30);
  driver.send(Driver::move_to(Driver::map_rect().at({0.7, 0.3})));
  driver.settle();
  auto wheel = std::async(
      std::launch::async, testing::run_shell,
      "xdotool click --repeat 25 --delay 120 4 sleep 0.5 click --repeat 25 --delay 120 5");
  std::vector<double> times;
  while (wheel.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    if (!driver.explorer.wait(0.05)) continue;
    const Stopwatch frame;
    driver.explorer.frame();
    times.push_back(1000 * frame.seconds());
  }
  std::sort(times.begin(), times.end());
  fmt::print(" {:.0f} | {:.0f} |\n", times[times.size() / 2], times[times.size() * 99 / 100]);
}

}  // namespace

void window_tables() {
  fmt::print(
      "\n| window | grid played | × real time | frames/s | new pictures/s | zooming at t = 30 s: "
      "median "
      "frame, ms | 99th percentile |\n"
      "| --- | --- | --- | --- | --- | --- | --- |\n");
  for (const auto& [size, words] : {std::pair{glm::ivec2(1280, 720), "engine=auto"},
                                    {{1280, 720}, "fade=1"},
                                    {{1920, 1080}, "engine=auto"},
                                    {{1920, 1080}, "fade=1"},
                                    {{1280, 720}, "engine=gl"}}) {
    Driver driver(testing::scene_of(view + fmt::format("time=0 end-time=30 {}", words)), size);
    const Size pixels = driver.session.map.plan().size();
    fmt::print("| {}×{}, map {}×{}, `{}`, {} |", size.x, size.y, pixels.columns, pixels.rows, words,
               driver.session.map.shown()->engine);
    play(driver);
    zoom(driver);
  }
  fmt::print(
      "\n| scene | grid played | × real time | frames/s | new pictures/s |\n| --- | --- | --- | "
      "--- | --- |\n");
  for (const char* words :
       {"coupling=20", "model=triple volume=64", "model=space axes=pivot_x,pivot_y",
        "model=mesh across=32 span=1.3 y=0.45 sphere=0.3 stiffness=20"}) {
    Driver driver(testing::scene_of(fmt::format("time=0 end-time=30 {}", words)));
    if (is_on_plane(driver.session.map.scene())) driver.session.map.start_stirring();
    fmt::print("| `{}` |", words);
    play(driver);
    fmt::print("\n");
  }
}

}  // namespace swingmap::bench
