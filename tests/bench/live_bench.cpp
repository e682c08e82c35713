#include "app/gl/gl_engine.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "tests/bench/bench.hpp"

#include "tests/support/gl_meter.hpp"
#include "tests/support/live.hpp"

namespace swingmap::bench {
namespace {

/// A map that plays as the window's does, with a picture after so many steps.
class Player {
 public:
  Player(Engine& engine, const std::string& words, int steps_a_picture)
      : plan(Plan(testing::scene_of(view + "time=1000 " + words)).to_draw()),
        engine_(engine),
        field_(engine, 0),
        interval_(steps_a_picture * plan.dt.value()) {
    testing::show(field_, plan);
    testing::complete(field_);
    // The first few compile, and find their pace.
    for (int i = 0; i < 5; ++i) next_picture();
  }

  void next_picture() {
    field_.play_toward(interval_ * ++pictures_, never);
    shown_ = field_.picture(false);
    hovered_ = field_.values_of({0, 0});
    engine_.finish();
  }

  const Plan plan;

 private:
  Engine& engine_;
  LiveField field_;
  double interval_;
  int pictures_ = 0;
  Picture shown_;
  CellValues hovered_;
};

/// Real time at 30 pictures a second takes 6⅔ default steps for each, and at 60 half as many.
constexpr int steps_at_30 = 7;
constexpr int steps_at_60 = 4;

void gl_row(Engine& engine, const char* words, int pictures, bool skips_drawing) {
  Player player(engine, words, steps_at_60);
  testing::GlMeter meter(skips_drawing);
  const Stopwatch stopwatch;
  for (int i = 0; i < pictures; ++i) player.next_picture();
  const double seconds = stopwatch.seconds();
  fmt::print("| {}, `{}`{} | {:.1f} | {:.2f} | {:.1f} |\n", engine.name(), words,
             skips_drawing ? ", drawing skipped" : "", meter.bytes / pictures / 1e3,
             1e3 * (seconds - meter.driver_seconds) / pictures, pictures / seconds);
}

void cpu_row(const std::string& words) {
  CpuEngine engine;
  Player player(engine, words, steps_at_30);
  const auto cells = static_cast<double>(player.plan.size().count());
  const double picture = best_seconds([&] { player.next_picture(); }, 40) / cells;
  // The steps are charged at the best rate of a few pendulums in cache, and the rest is all else.
  const auto plan = std::make_shared<const Plan>(player.plan);
  double stepping = never;
  for (int run = 0; run < 20; ++run)
    stepping = std::min(stepping, steps_at_30 / BurstRunner().calibrate(plan, engine));
  fmt::print("| `{}`, {} threads | {:.1f} | {:.1f} | {:.2f} |\n", words, thread_count(),
             1e9 * stepping, 1e9 * (picture - stepping), picture / stepping - 1);
}

}  // namespace

void live_tables() {
  const std::vector<EngineOffer> offers = gl::offer_headless_engines();
  fmt::print(
      "\n{}\n\n| a picture every {} steps | kB moved | host ms outside the driver | pictures/s "
      "|\n| --- | --- | --- | --- |\n",
      offers[0].device, steps_at_60);
  for (const EngineOffer& offer : offers) {
    for (const char* words : {"size=1280x720", "size=3840x2160", "size=3840x2160 fade=1"})
      gl_row(*offer.engine, words, offer.emulated ? 6 : 300, false);
    // A slow device takes a picture in many short passes, each of which costs the host a little.
    if (offer.emulated) gl_row(*offer.engine, "size=3840x2160", 300, true);
  }

  fmt::print(
      "\n| CPU engine, ns a cell for each picture | {} steps | all else | all else ÷ steps |\n| "
      "--- | --- | --- | --- |\n",
      steps_at_30);
  for (const int threads : {1, 0}) {
    limit_threads(threads);
    for (const char* words : {"size=1280x720", "size=1280x720 fade=1"}) cpu_row(words);
  }
}

}  // namespace swingmap::bench
