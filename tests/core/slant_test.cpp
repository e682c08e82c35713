// Views that are turned and stretched.

#include <gtest/gtest.h>

#include "app/live/navigator.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/orbits/islands.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/output/export/picture.hpp"
#include "core/output/export/straightening.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

TEST(SlantedViews, TurnTheirOwnXAxisAnticlockwiseAndStretchTheirY) {
  const Field starts = field_of(
      plan_of("size=3x3 center=1,0.5 width=0.3 rotate=30deg skew=1 time=0 precision=double"));
  const auto expect_at = [&](Cell cell, double x, double y) {
    EXPECT_NEAR(starts.at(cell)[0], x, 1e-14);
    EXPECT_NEAR(starts.at(cell)[2], y, 1e-14);
  };
  expect_at({1, 1}, 1, 0.5);
  expect_at({2, 1}, 1 + 0.05 * std::sqrt(3), 0.55);
  expect_at({1, 0}, 0.975, 0.5 + 0.025 * std::sqrt(3));
}

TEST(SlantedViews, AQuarterTurnGivesTheSameCellsTurned) {
  CpuEngine engine;
  for (const char* view :
       {"time=2", "axes=theta1,l2 time=2", "center=2.2,2.6 width=1e-4 time=8 fade=1",
        "center=2.2,2.6 width=1e-14 time=24", "center=pi,1 width=1e-12 time=3 map=winding",
        "axes=m1,l2 center=1,1 width=0.02 theta1=2 time=5"}) {
    const Scene level = scene_of(fmt::format("size=64x64 {}", view));
    Scene turned = level;
    turned.rotate = Number::parse("90deg");
    turned.width = spans_of(level)[1];
    turned.height = spans_of(level)[0];
    const Image wanted = draw_image(Plan(level), engine);
    const Image found = draw_image(Plan(turned), engine);
    int unlike = 0;
    for (const auto [x, y] : cells_of({64, 64}))
      unlike +=
          largest_difference(Image(1, 1, found.at(x, y)), Image(1, 1, wanted.at(y, 63 - x))) > 3
              ? 1
              : 0;
    EXPECT_LT(unlike, 40) << view;
  }
}

TEST(SlantedViews, AClickedCellLaunchesItsOwnPendulum) {
  for (const char* view : {"width=0.1 time=3 precision=double", "width=1e-20 time=32"}) {
    const Plan plan = plan_of(fmt::format("size=9x9 center=2.2,2.6 rotate=1 skew=2 {}", view));
    const Field map = field_of(plan);
    Scene one = centred_on(plan.settled_scene(), start_of(plan.scene, {7, 1}, plan.is_deep()));
    one.rotate = one.skew = {};
    const double found = field_of(Plan(one)).at({4, 4})[0];
    EXPECT_NEAR(found, map.at({7, 1})[0], 0.01 * std::abs(map.at({7, 1})[0] - map.at({6, 1})[0]))
        << view;
  }
}

TEST(SlantedViews, PanByWholeCellsAndZoomAboutThePointer) {
  Navigator navigator;
  navigator.set_scene(scene_of("size=50x50 center=2.2,2.6 width=0.01 rotate=2 skew=3"));
  navigator.set_area({200, 100});
  const Plan before(navigator.filled());
  navigator.pan({-6, 4});
  const Plan after(navigator.filled());
  EXPECT_EQ(after.values_at({10, 12}), before.values_at({13, 10}));
  const std::array<Big, 2> under = navigator.frame().at({0.2, 0.7});
  navigator.zoom(1e6, {0.2, 0.7});
  EXPECT_LT(glm::distance(navigator.frame().share_of(under), {0.2, 0.7}), 0.005);
  EXPECT_NEAR(navigator.frame().span.x / navigator.frame().span.y, 16, 0.01);
}

TEST(SlantedViews, HaveTheSameOrbits) {
  const auto nearest = [](const char* words) {
    return nearest_orbit(scene_of(words), {-3.05, -0.19}, 0.02, 6, ignore_progress).value().start;
  };
  EXPECT_EQ(nearest("rotate=1 skew=2"), nearest("rotate=0"));
  const Scene turned = scene_of("center=-3.05,-0.19 width=0.1 rotate=1 skew=1 size=60x60");
  EXPECT_FALSE(find_islands(turned, 6, ignore_progress).empty());
}

// At rest, the energy is −2 g cos θ₁ − g cos θ₂, whose contours about 0 are ellipses √2 times as
// tall as they are wide.
TEST(SlantedViews, AreStraightenedUntilAnEllipseIsRound) {
  const Scene scene =
      straightened(scene_of("map=energy time=0.01 width=0.2 rotate=40deg range=-29.43,-29.4 "
                            "palette=ink precision=double"));
  EXPECT_NEAR(std::abs(scene.rotate.value()), pi / 2, 0.05);
  EXPECT_NEAR(scene.skew.value(), 0.5, 0.16);
}

}  // namespace
}  // namespace swingmap::testing
