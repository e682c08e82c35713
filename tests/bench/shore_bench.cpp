#include "app/live/shore_field.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "tests/bench/bench.hpp"
#include "tests/support/live.hpp"

namespace swingmap::bench {
namespace {

const std::string leaf = "model=compound map=survival center=2.5236,0.2222 width=0.009 ";

double picture_time(const Scene& scene) {
  CpuEngine engine;
  return best_seconds([&] { compute_field(Plan(scene).to_draw(), engine); }, 1);
}

void against_stepping() {
  const double laps = picture_time(testing::scene_of(leaf + "g=9.8 size=800x600 time=4000"));
  Scene few = testing::scene_of(leaf + "g=9.8 size=80x60 time=4000");
  few.exact = true;
  const double steps = 100 * picture_time(few);
  fmt::print(
      "| 800×600 to 4,000 s | seconds |\n| --- | --- |\n| by return maps, from cold | {:.1f} |\n"
      "| by steps, from a hundredth of the cells | {:.0f} |\n| ratio | {:.0f} |\n\n",
      laps, steps, steps / laps);
}

void in_the_window() {
  // Other gravity shares no boxes with the picture above.
  Plan plan = testing::plan_of(leaf + "g=9.81 size=1280x720 time=1e6").to_draw();
  CpuEngine engine;
  ShoreField field(engine);
  const Stopwatch stopwatch;
  testing::show(field, plan);
  const auto row = [&](const char* what, const auto& has_come) {
    for (Stopwatch since_picture; !has_come(); field.catch_up(0.016)) {
      if (since_picture.seconds() < 0.1) continue;
      field.picture(false);
      since_picture.lap();
    }
    fmt::print("| {} | {:.1f} |\n", what, stopwatch.seconds());
  };
  fmt::print("| arriving at it, 1280×720 | seconds |\n| --- | --- |\n");
  row("every eighth cell, roughly", [&] {
    return field.values_of({0, 719}).values[0] != pending &&
           field.values_of({1279, 719}).values[0] != pending;
  });
  row("the boxes and the depth", [&] { return field.survey_status().sounding != nullptr; });
  field.jump_to(field.survey_status().sounding->depth);
  row("every cell, to an eighth of the depth", [&] { return field.exact_share() >= 0.5; });
  row("every cell, to the whole depth", [&] { return field.is_complete(); });
}

void by_generation() {
  fmt::print(
      "\n| generation | width | depth, s | boxes | seconds for them | seconds for 320×240 |\n| --- "
      "| --- | --- | --- | --- | --- |\n");
  for (int generation = 0;
       const char* place :
       {"3.11476,0.18833 width=0.024", "3.104508,0.183884 width=1.5e-3",
        "3.10487419,0.18354532 width=6.5e-5", "3.104886255,0.183550451 width=4.2e-6",
        "3.1048863615,0.1835512132 width=6.6e-7", "3.1048862678,0.1835514683 width=9.6e-8"}) {
    Scene scene = testing::scene_of(fmt::format("map=survival size=320x240 center={}", place));
    const Stopwatch stopwatch;
    const auto sounding = sounding_of(Plan(scene));
    const double fitting = stopwatch.seconds();
    scene.time = Number(sounding->depth);
    fmt::print("| {} | {} | {:.0f} | {} | {:.1f} | {:.1f} |\n", generation++,
               scene.width.value().text(), sounding->depth, sounding->maps->fits.size(), fitting,
               picture_time(scene));
  }
}

}  // namespace

void shore_tables() {
  fmt::print("\n## Shores\n\n");
  against_stepping();
  in_the_window();
  by_generation();
}

}  // namespace swingmap::bench
