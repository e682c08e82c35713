#include "core/compute/studies/spread.hpp"

#include <gtest/gtest.h>

#include "core/output/formats/scene_file.hpp"
#include "core/output/movie/storyboard.hpp"
#include "core/scene/colour_scale.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

ColourScale fitted_scale(const std::string& words) {
  return colour_scale_of(with_spread(scene_of(words)));
}

TEST(ColourRanges, AreFittedWhereTheUsualOneWouldHideMuch) {
  for (const char* words :
       {"b=1 map=lyapunov time=30", "model=simple map=winding time=30",
        "map=energy axes=omega1,omega2", "map=flip omega1=20", "map=energy-error dt=0.04"}) {
    const ColourScale scale = fitted_scale(fmt::format("size=31x29 {}", words));
    std::vector<double> values = field_of(fmt::format("size=31x29 {}", words)).values;
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    const auto within = [&](double low, double high) {
      const auto count = std::ranges::count_if(values, [&](double value) {
        return scale.share_of(value) >= low && scale.share_of(value) <= high;
      });
      return static_cast<double>(count) / static_cast<double>(values.size());
    };
    EXPECT_GT(within(0, 1), 0.93) << words;
    EXPECT_LT(within(0.4, 0.6), 0.9) << words;
    EXPECT_EQ(scale, fitted_scale(fmt::format("size=700x500 {}", words))) << words;
  }
}

TEST(ColourRanges, StayAsTheyAreForTheDefaultPendulumOrWhenGiven) {
  for (const Map* map : maps::all) {
    if (!map->obstacle(*Scene().model).empty() || map->has_labels()) continue;
    if (map == &maps::energy_error || map->deepens) continue;
    const std::optional<Spread> spread =
        with_spread(scene_of(fmt::format("map={}", map->name))).spread;
    EXPECT_FALSE(spread && spread->fitted) << map->name;
  }
  const ColourScale given = fitted_scale("model=simple map=winding time=30 range=-4,100");
  EXPECT_EQ(given, (ColourScale{-4, 100, false, true, false}));
}

TEST(ColourRanges, AreTheSameInEveryFrameAndAreStored) {
  const std::string words = "model=simple map=winding time=30";
  Storyboard board({scene_of(words)}, 7);
  board.fit_colours();
  for (long frame = 0; frame < 7; ++frame)
    EXPECT_EQ(colour_scale_of(board.scene_at(frame)), fitted_scale(words));
  const Scene stored = parse_scene(to_toml(Plan(with_spread(scene_of(words)))), "s");
  EXPECT_EQ(colour_scale_of(stored).high, fitted_scale(words).high);
}

}  // namespace
}  // namespace swingmap::testing
