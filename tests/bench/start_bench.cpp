#include "tests/bench/bench.hpp"
#include "tests/support/driver.hpp"

namespace swingmap::bench {
namespace {

/// Plays from the start, until a frame shows the present plan's pendulums moved.
void await_motion(ui::Explorer& explorer) {
  LiveMap& map = explorer.session().map;
  map.playback.restart();
  const auto shows_motion = [&] {
    const auto& shown = map.shown();
    return shown && shown->request.plan.get() == &map.plan() && shown->time() > 0;
  };
  do {
    if (explorer.wait(0.01)) explorer.frame();
  } while (!shows_motion() && map.error().empty());
}

}  // namespace

void start_tables() {
  const double loading = best_seconds([] { testing::run_swingmap("--version"); });
  const Stopwatch opening;
  ui::Explorer explorer(glm::ivec2(1280, 720));
  explorer.session().open(Scene(), true);
  await_motion(explorer);
  fmt::print("\n| with empty caches | seconds to a picture that has moved |\n| --- | --- |\n");
  fmt::print("| starting the program | {:.2f} |\n", loading + opening.seconds());

  LiveMap& map = explorer.session().map;
  const auto time_changes = [&](std::string_view setting, const std::vector<std::string_view>& to) {
    std::vector<std::pair<double, std::string_view>> times;
    for (const std::string_view name : to) {
      // As long as a quick user looks at each.
      for (const Stopwatch looking; looking.seconds() < 1;) {
        if (explorer.wait(0.01)) explorer.frame();
      }
      const Stopwatch change;
      map.set(setting, name);
      await_motion(explorer);
      times.emplace_back(change.seconds(), name);
    }
    std::sort(times.begin(), times.end());
    fmt::print("| a change of {}, median and worst | {:.2f} and {:.2f} (`{}`) |\n", setting,
               times[times.size() / 2].first, times.back().first, times.back().second);
  };
  std::vector<std::string_view> maps = map_names(*Scene().model);
  std::rotate(maps.begin(), maps.begin() + 1, maps.end());
  time_changes("map", maps);
  std::vector<std::string_view> models;
  for (const Model* model : all_models().subspan(1)) models.push_back(model->name);
  time_changes("model", models);
}

}  // namespace swingmap::bench
