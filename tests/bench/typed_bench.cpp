#include "core/compute/engines/cpu_engine.hpp"

#include "app/session/gallery.hpp"
#include "core/scene/as_equations.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/driver.hpp"

namespace swingmap::bench {
namespace {

using testing::sample_system;
using testing::scene_of;

/// From a change of the text to the first picture of the new system, whose code is not in any
/// cache.
double seconds_to_show(testing::Driver& driver, int trial) {
  Session& session = driver.session;
  const Model* const before = session.map.scene().model;
  SystemText& text = session.editor.text;
  std::string& part =
      text[text[SystemText::lagrangian].empty() ? SystemText::equations : SystemText::lagrangian];
  part = fmt::format("{} + sin({})/{}", trimmed(part), before->variables[0].name, 64 << trial);
  const Stopwatch stopwatch;
  session.editor.apply(session.map);
  driver.until([&] { return session.map.shown()->plan().kernel.model != before; });
  const double seconds = stopwatch.seconds();
  driver.settle();
  return seconds;
}

void edit_table() {
  fmt::print("\n| edited in a 1280×720 window | first picture, s: median of 3 |\n| --- | --- |\n");
  for (const Scene& scene :
       {first_system(), scene_of(sample_system("lorenz"), ""),
        scene_of(sample_system("magnetic-pendulum"), ""), as_equations(opening_scene()),
        as_equations(scene_of("model=triple"))}) {
    testing::Driver driver(scene);
    driver.session.edit_equations();
    driver.settle();
    std::array<double, 3> times{};
    for (int trial = 0; trial < 3; ++trial) times.at(trial) = seconds_to_show(driver, trial);
    std::ranges::sort(times);
    fmt::print("| {} | {:.2f} |\n", scene.model->name, times[1]);
  }
}

}  // namespace

void typed_tables() {
  CpuEngine cpu;
  fmt::print("\n| typed system | M steps/s | against |\n| --- | --- | --- |\n");
  for (const char* precision : {"single", "double"}) {
    const std::string words =
        fmt::format("{} size=350x350 dt=0.005 time=4 precision={}", view, precision);
    const double typed = map_rate(Plan(scene_of(sample_system("double-pendulum"), words)), cpu);
    fmt::print("| double pendulum, {} | {:.0f} | {:.0f}% of the built-in one |\n", precision,
               typed / 1e6, 100 * typed / map_rate(Plan(scene_of(words)), cpu));
    const Plan magnetic(scene_of(sample_system("magnetic-pendulum"), words));
    const double rate = map_rate(magnetic, cpu);
    fmt::print(
        "| magnetic pendulum, {} | {:.0f} | {:.0f}× odeint as typed, {:.0f}× with square roots |\n",
        precision, rate / 1e6, rate / magnetic_odeint_rate(magnetic, true),
        rate / magnetic_odeint_rate(magnetic, false));
  }
  Scene cloth = std::ranges::find(gallery(), "Cloth on a sphere", [](const Exhibit& exhibit) {
                  return exhibit.scene.title;
                })->scene;
  cloth.time = Number(2.0);
  fmt::print("\nThe gallery's 32×32 cloth steps at {:.1f}× real time.\n",
             2 / best_seconds([&] { testing::field_of(Plan(cloth)); }, 3));
  edit_table();
}

}  // namespace swingmap::bench
