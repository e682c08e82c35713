#include <gmock/gmock.h>

#include <glm/common.hpp>

#include "core/base/error.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/output/colour/colouring.hpp"
#include "core/output/export/camera.hpp"
#include "core/output/export/export_movie.hpp"
#include "core/output/export/picture.hpp"
#include "core/scene/view.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

Storyboard sweep_of(const std::string& words, const std::vector<std::string>& sweeps, long frames) {
  return {swept(scene_of(words), sweeps), frames};
}

TEST(Storyboards, ZoomAtASteadyRateAndKeepTheTargetInSight) {
  const Scene deep = scene_of("center=2.2,120deg width=1e-100 size=16x9 time=150");
  const Storyboard board({scene_of("width=10 size=16x9 time=2"), deep}, 102);
  for (long frame = 0; frame < 102; ++frame) {
    const Scene scene = board.scene_at(frame);
    const Region view = View(scene).region;
    EXPECT_NEAR(std::log10(view.span.x), 1 - frame, 1e-9);
    EXPECT_NEAR(view.span.y / view.span.x, 9.0 / 16, 1e-9);
    EXPECT_NEAR(scene.time.value(), 2 + 148.0 * frame / 101, 1e-7);
    const glm::dvec2 off = glm::abs(view.share_of(View(deep).region.centre) - 0.5);
    EXPECT_LT(std::max(off.x, off.y), frame < 4 ? 0.5 : 0.01) << frame;
  }
  EXPECT_EQ(View(board.scene_at(101)).region, View(deep).region);
  EXPECT_EQ(Plan(board.scene_at(0)).precision(), Precision::single);
  EXPECT_EQ(Plan(board.scene_at(50)).precision(), Precision::deep);
}

TEST(Storyboards, SweepValuesAndListsThroughTheirStopsAtOneStep) {
  const Storyboard board = sweep_of("l2=pi/4", {"g=5:400:0.5", "m2=1:2:2"}, 5);
  EXPECT_EQ(board.scene_at(1).values.at("g").value(), 202.5);
  EXPECT_EQ(board.scene_at(2).values.at("g").value(), 400);
  EXPECT_EQ(board.scene_at(1).values.at("m2").value(), 1.5);
  EXPECT_EQ(board.scene_at(3).values.at("l2").text(), "pi/4");
  EXPECT_EQ(Plan(board.scene_at(4)).dt, plan_of("l2=pi/4 g=400 m2=2").dt);
  const Scene chain = sweep_of("model=chain springs=1,1,1", {"masses=1,3:2,5"}, 3).scene_at(1);
  EXPECT_EQ(joined_text(chain.lists.at("masses")), "1.5,4");
  // A derived default starts from its own value.
  const Storyboard rods({scene_of("model=compound l1=2"), scene_of("model=compound l1=2 c1=2")}, 3);
  EXPECT_EQ(rods.scene_at(1).values.at("c1").value(), 1.5);

  EXPECT_THROW(sweep_of("", {"g=5,15"}, 2), InputError);
  EXPECT_THROW(sweep_of("", {"g=5:6", "m1=1:2:3"}, 2), InputError);
  EXPECT_THROW(sweep_of("", {"m1=1:-1"}, 2), InputError);
  EXPECT_THROW(Storyboard({scene_of(""), scene_of("model=triple")}, 2), InputError);
}

TEST(Storyboards, HoldCellsAndColoursStillWhileOnlyTimePasses) {
  const Storyboard board({scene_of("map=flip width=1e-2 time=0"),
                          scene_of("width=0.01 g=9.81 time=5"), scene_of("width=0.010 time=10")},
                         11);
  for (long frame = 1; frame < 11; ++frame) {
    EXPECT_NEAR(board.steps_for(frame), 200, 1e-9);
    EXPECT_EQ(colour_scale_of(board.scene_at(frame)),
              colour_scale_of(scene_of("map=flip time=10")));
  }
}

TEST(Storyboards, KeepTheCellsOfAKeyframeOfAnotherShapeSquare) {
  const Storyboard board({scene_of("size=64x36 width=11"), scene_of("size=50x50 width=1 height=1")},
                         2);
  EXPECT_EQ(View(board.scene_at(1)).region.span, glm::dvec2(1, 36.0 / 64));
}

TEST(Storyboards, FollowTheDetailDownAZoom) {
  Storyboard board = sweep_of("center=2.2,2.6 size=24x24", {"width=1:1e-12"}, 7);
  board.follow_detail(ignore_progress);
  CpuEngine engine;
  double before = 0;
  for (long frame = 0; frame < 7; ++frame) {
    const Plan plan(board.scene_at(frame));
    EXPECT_NEAR(std::log10(plan.view.region.span.x), -2.0 * frame, 1e-8);
    EXPECT_GT(plan.scene.time.value(), before);
    before = plan.scene.time.value();
    const Field field = compute_field(plan, engine);
    const auto [least, most] =
        std::minmax({*field.at({0, 0}), *field.at({23, 0}), *field.at({0, 23}), *field.at({23, 23}),
                     *field.at({12, 12})});
    EXPECT_GT(most - least, 0.3) << frame;
  }
}

TEST(Cameras, GoOnThroughTimeAndGiveEachFramesOwnPicture) {
  CpuEngine engine;
  for (const char* words :
       {"size=70x66 time=1.5 supersample=2", "size=30x20 center=2,2 map=flip time=3",
        "size=20x20 coupling=3 time=1", "model=triple volume=8 size=40x40 time=1",
        "model=chain x1=0.2 size=90x60 time=1", "size=8x8 center=2.2,2.6 width=1e-12 time=16"}) {
    const Storyboard board({scene_of(words)}, 8);
    Camera camera(board, {engine}, nullptr);
    for (long frame = 0; frame < 8; ++frame) {
      const Plan plan(board.scene_at(frame));
      EXPECT_NEAR(plan.scene.time.value(), scene_of(words).time.value() * frame / 7, 1e-8);
      EXPECT_TRUE(camera.shoot(frame, ignore_progress).pixels == draw_image(plan, engine).pixels)
          << words << frame;
    }
    // Starting each frame from zero would take four times the steps.
    const double once =
        compute_map(sampling_of(plan_of(words)), engine, [](Cell, const Field&) {}).steps;
    EXPECT_LT(camera.summary().steps, 1.2 * once) << words;
  }
}

TEST(NumberedFrames, TakeAPatternOrASuffix) {
  EXPECT_EQ(numbered_path("in%d/a.png", 0, 10), "in%d/a-0001.png");
  EXPECT_EQ(numbered_path("a.png", 11, 20000), "a-00012.png");
  EXPECT_EQ(numbered_path("f%03dx%s.png", 6, 10), "f007x%s.png");
  EXPECT_EQ(numbered_path("%d.png", 6, 10), "7.png");
}

}  // namespace
}  // namespace swingmap::testing
