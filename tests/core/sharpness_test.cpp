// What makes the live map look its best: its grid, its previews, its smoothing and its fading.

#include <gtest/gtest.h>

#include "app/live/collage.hpp"
#include "core/base/angles.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/output/formats/scene_file.hpp"
#include "tests/support/live.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

double mean_difference(const Image& a, const Image& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    sum += largest_difference(Image(1, 1, a.pixels[i]), Image(1, 1, b.pixels[i]));
  return sum / static_cast<double>(a.pixels.size());
}

TEST(Sharpness, TheGridChooserTakesTheFinestGridThatKeepsUp) {
  const Plan plan = plan_of("center=1,1 size=2800x1400");
  const double steps_a_second = 2800.0 * 1400 * 200;
  EXPECT_EQ(GridChooser(3 * steps_a_second).coarseness_for(plan, 1), 1);
  EXPECT_EQ(GridChooser(1).coarseness_for(plan, 1), 1400 / 350);
  EXPECT_EQ(GridChooser(1).coarseness_for(plan_of("size=300x200"), 1), 1);
  GridChooser chooser(steps_a_second / 2);
  const double coarseness = chooser.coarseness_for(plan, 1);
  const double load = 2 / (coarseness * coarseness);
  EXPECT_TRUE(load > 0.35 && load < 0.7) << load;
  EXPECT_LT(chooser.coarseness_for(plan, 0.25), coarseness);

  EXPECT_FALSE(chooser.note_picture(5)) << "one slow picture proves nothing";
  for (int i = 0; i < 300; ++i) EXPECT_FALSE(chooser.note_picture(0.012));
  EXPECT_EQ(chooser.coarseness_for(plan, 1), coarseness);
  int slow = 1;
  while (slow < 100 && !chooser.note_picture(0.07)) ++slow;
  EXPECT_LE(slow * 0.07, 2)
      << "14 pictures a second are too few, even if they keep up with the clock";
  EXPECT_GT(chooser.coarseness_for(plan, 1), coarseness);
}

TEST(Sharpness, AtRestTheMapGetsEveryPixelThenSmoothsAsRenderDoesThenSleeps) {
  CpuEngine engine;
  for (const char* view : {"size=90x61", "size=80x60 center=2,1 fade=1"}) {
    const Plan plan = Plan(scene_of(fmt::format("{} time=4", view))).to_draw();
    Presentation presentation = in_colour(plan);
    presentation.is_automatic = true;
    LiveField live(engine);
    live.show(std::make_shared<const Plan>(plan), presentation);
    live.jump_to(4);
    while (live.has_work()) live.catch_up(0.01);
    const int samples = live.picture(false).samples;
    EXPECT_GE(samples, 4);
    const Plan rendered = plan_of(fmt::format("{} time=4 supersample={}", view, samples));
    EXPECT_LE(largest_difference(image_on(live), draw_image(rendered, engine)), 1) << view;
  }
}

TEST(Sharpness, AChosenResolutionIsNeitherCoarsenedNorSmoothed) {
  CpuEngine engine;
  const Plan plan = plan_of("size=900x800");
  Presentation presentation = in_colour(plan);
  LiveField live(engine);
  for (const bool is_automatic : {true, false}) {
    presentation.is_automatic = is_automatic;
    presentation.speed = 1e4;
    live.show(std::make_shared<const Plan>(plan), presentation);
    EXPECT_EQ(live.grid_size().rows, is_automatic ? 350 : 800);
    presentation.speed = 0;
    live.show(std::make_shared<const Plan>(plan), presentation);
    complete(live);
    EXPECT_EQ(live.grid_size().rows, 800);
    EXPECT_EQ(live.has_work(), is_automatic);
  }
}

TEST(Sharpness, APreviewColoursTheStateBetweenCellsThatMoveTogether) {
  CpuEngine engine;
  const Plan fine = plan_of("center=2,1 width=1 size=160x160 time=2");
  const Colouring colouring(fine.scene);
  BurstRunner bursts;
  Grid grid(engine, bursts, 0);
  grid.show(std::make_shared<const Plan>(resampled(fine, {20, 20})));
  grid.jump_to(2);
  while (!grid.is_complete()) grid.catch_up(nullptr, 0.01);
  const auto colours = engine.make_planes({{}, fine.size()}, 1, Format::colour);
  Collage collage(engine, fine, colouring, *colours);
  collage.add(grid);
  collage.finish();

  const Image truth = draw_image(fine, engine);
  const Image blocks =
      draw_image(plan_of("center=2,1 width=1 size=20x20 time=2 cell-size=8"), engine);
  EXPECT_LT(mean_difference(colours->image(colours->area), truth),
            mean_difference(blocks, truth) / 3);
}

TEST(Fading, SinksThePendulumsWhoseNeighboursHavePartedAndKeepsTheRest) {
  CpuEngine engine;
  // A deep view's neighbours start far closer, so they take longer to part.
  for (const auto& [view, is_sunk] : {std::pair{"center=0.3,0.2 width=0.01 time=10", false},
                                      {"center=2.2,2.6 width=0.01 time=10", true},
                                      {"center=2.2,2.6 width=1e-14 time=10", false},
                                      {"center=2.2,2.6 width=1e-14 time=45", true}}) {
    const std::string words = fmt::format("size=6x6 palette=opal {} ", view);
    const Image plain = draw_image(plan_of(words), engine);
    const Image faded = draw_image(plan_of(words + "fade=1"), engine);
    // The state map alone says whether neighbours have parted.
    const Field states = field_of(words);
    double parting = 0;
    for (int column = 1; column < 6; ++column)
      parting = wider(
          parting, std::abs(std::remainder(*states.at({column, 2}) - *states.at({0, 2}), two_pi)));
    ASSERT_EQ(parting > 0.5, is_sunk) << view << ": " << parting;
    if (!is_sunk) {
      EXPECT_LE(largest_difference(faded, plain), 1) << view;
      continue;
    }
    const auto is_sea = [](Rgba pixel) {
      return pixel.r < 60 && pixel.b > pixel.r && pixel.b < 160;
    };
    EXPECT_GT(std::ranges::count_if(faded.pixels, is_sea), 30) << view;
    EXPECT_LT(std::ranges::count_if(plain.pixels, is_sea), 6) << view;
    const Image half = draw_image(plan_of(words + "fade=0.5"), engine);
    const auto light = [](const Image& image) { return std::pow(image.at(2, 2).g, 2); };
    EXPECT_NEAR(light(half), (light(plain) + light(faded)) / 2, 400) << view;
  }
}

TEST(Fading, IsStoredOnlyWhenItIsUsed) {
  EXPECT_EQ(to_toml(plan_of("")).find("fade"), std::string::npos);
  EXPECT_EQ(parse_scene(to_toml(plan_of("fade=0.4")), "a copy").fade.value(), 0.4);
}

TEST(Fading, TheOpeningPaletteIsLuminousAllOver) {
  const Colouring colouring(scene_of("palette=opal"));
  for (const Cell place : cells_of({24, 24})) {
    const Oklab colour =
        to_oklab(colouring.at_angles(place.column * two_pi / 24, place.row * two_pi / 24));
    EXPECT_GT(colour.x, 0.5);
    EXPECT_TRUE(colour.x > 0.85 || std::hypot(colour.y, colour.z) > 0.06) << "it is muddy";
  }
}

}  // namespace
}  // namespace swingmap::testing
