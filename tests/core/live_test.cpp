#include <gtest/gtest.h>

#include "app/live/dive.hpp"

#include "app/live/navigator.hpp"
#include "app/live/playback.hpp"
#include "core/base/angles.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/output/formats/scene_file.hpp"
#include "tests/support/live.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

/// A navigator and a live field, as the window joins them.
struct Explorer {
  explicit Explorer(const std::string& words, std::size_t checkpoint_bytes = 1 << 24)
      : live(engine, checkpoint_bytes) {
    navigator.set_area({120, 80});
    navigator.set_scene(scene_of(words));
    show();
  }
  void show() { testing::show(live, Plan(navigator.filled())); }
  /// The steps that it took.
  double finish() {
    const double before = live.steps();
    complete(live);
    return live.steps() - before;
  }
  [[nodiscard]] ::testing::AssertionResult matches_render() {
    Scene scene = navigator.filled();
    scene.time = Number(live.time());
    const Field rendered = compute_field(Plan(scene), engine);
    if (!same_numbers(live.values(), rendered))
      return ::testing::AssertionFailure() << "the numbers differ";
    const int levels =
        largest_difference(image_on(live), Colouring(navigator.filled()).paint(rendered));
    return ::testing::AssertionResult(levels <= 1) << "the colours differ by " << levels;
  }

  CpuEngine engine;
  Navigator navigator;
  LiveField live;
};

TEST(Live, APanComputesOnlyWhatItUncovers) {
  Explorer explorer("size=40x40");
  explorer.live.jump_to(1);
  EXPECT_EQ(explorer.finish(), 60 * 40 * 200 / 2) << "the home view is mirrored";
  explorer.navigator.pan({6, -4});
  explorer.show();
  EXPECT_EQ(explorer.finish(), (60 * 40 - 57 * 38) * 200);
  EXPECT_TRUE(explorer.matches_render());
}

TEST(Live, AMirroredViewOfAnyModelPansToTheNumbersOfRender) {
  for (const char* words :
       {"model=elastic map=lyapunov", "model=elastic axes=r1,theta2", "model=triple map=winding",
        "model=simple axes=drive,theta1 b=0.2", "model=elastic map=horizon"}) {
    Explorer explorer(std::string("size=12x12 time=3 ") + words);
    explorer.live.jump_to(1.5);
    explorer.finish();
    explorer.navigator.pan({14, 14});
    explorer.show();
    explorer.live.jump_to(3);
    explorer.finish();
    EXPECT_TRUE(explorer.matches_render()) << words;
  }
}

TEST(Live, ADeepViewPlaysScrubsAndPansToTheNumbersOfRender) {
  for (const char* map : {"state", "divergence nudge=1e-16"}) {
    Explorer explorer(fmt::format("center=2.2,2.6 width=1e-14 size=8x8 time=30 map={}", map));
    explorer.finish();
    for (const double time : {0.1, 7.003, 21.0}) {
      play(explorer.live, time);
      EXPECT_TRUE(explorer.matches_render()) << map << " " << time;
    }
    explorer.navigator.pan({20, 0});
    explorer.show();
    EXPECT_NEAR(explorer.live.exact_share(), 10.0 / 12, 1e-9) << "a pan keeps what it can";
    for (const double time : {21.0, 5.0, 24.0}) {
      explorer.live.jump_to(time);
      explorer.finish();
      EXPECT_TRUE(explorer.matches_render()) << map << " " << time;
    }
  }
}

TEST(Live, AZoomKeepsTheOldPictureThenRefinesCoarseFirst) {
  Explorer explorer("size=80x80");
  explorer.live.jump_to(2);
  explorer.finish();
  const Rgba middle = image_on(explorer.live).at(60, 40);
  explorer.navigator.zoom(4, {0.5, 0.5});
  explorer.show();
  const Image zoomed = image_on(explorer.live);
  // The old pixel's middle now lies between four, each 1/8 of a pixel from it.
  EXPECT_NEAR(zoomed.at(62, 42).g, middle.g, 6);
  EXPECT_EQ(std::ranges::count(zoomed.pixels, pending_colour), 0);
  EXPECT_EQ(explorer.live.time(), 2);

  limit_threads(1);  // With many cores, one batch would be most of this small map.
  Explorer fresh("size=160x160 center=1,1 time=600");
  fresh.live.jump_to(600);
  while (std::ranges::count(image_on(fresh.live).pixels, pending_colour) > 0)
    fresh.live.catch_up(1e-3);
  limit_threads(0);
  EXPECT_LT(fresh.live.exact_share(), 0.3);
}

TEST(Live, ScrubbingBackUsesCheckpointsWithinTheirCap) {
  for (const std::size_t cap : {0, 1 << 24}) {
    Explorer explorer("size=20x20 center=1,1", cap);
    explorer.live.jump_to(10);
    explorer.finish();
    explorer.live.jump_to(9);
    EXPECT_EQ(explorer.finish(), 600 * (cap == 0 ? 1800 : 1800 % 256));
    EXPECT_TRUE(explorer.matches_render());
  }
  Checkpoints store(3 * 100 * 4 * sizeof(float));
  store.space_for(plan_of("size=10x10 center=1,1"));
  EXPECT_EQ(store.count(), 3U);
}

TEST(Live, AnySequenceOfInterruptedMovesEndsAtTheNumbersOfRender) {
  Dice pick;
  for (int round = 0; round < 60; ++round) {
    constexpr std::array names{"state", "flip", "lyapunov", "divergence"};
    Explorer explorer(fmt::format("size=20x20 time=4 map={}", names.at(pick(0, 3))));
    Navigator& navigator = explorer.navigator;
    for (int move = 0; move < 14; ++move) {
      const int kind = pick(0, 9);
      if (kind == 0) navigator.zoom(pick(5, 30) / 10.0, {pick(0, 10) / 10.0, 0.3});
      if (kind == 1 || kind == 2) navigator.pan(glm::dvec2(pick(-2, 3), pick(-1, 2)) * 4.0);
      if (kind == 3) navigator.home();
      if (kind == 4) explorer.live.jump_to(pick(0, 4000) / 1000.0);
      if (kind == 5) explorer.live.play_toward(std::min(4.0, explorer.live.time() + 0.3123), 1);
      if (kind == 6) explorer.finish();
      if (kind == 7) navigator.set_area({pick(25, 32) * 4, 80});
      if (kind == 8) {
        Scene longer = navigator.scene();
        longer.end_time = Number(pick(4, 40));
        navigator.set_scene(longer);
      }
      explorer.show();
      if (pick(0, 2) == 0) explorer.live.catch_up(1e-4);
      if (pick(0, 2) == 0) explorer.live.picture(false);
    }
    explorer.finish();
    ASSERT_TRUE(explorer.matches_render()) << round;
  }
}

TEST(Navigation, HomeShowsTheWholeSquareAndFillsTheRest) {
  Navigator navigator;
  navigator.set_area({1000, 700});
  const Plan plan(navigator.filled());
  EXPECT_EQ(plan.size(), (Size{500, 350}));
  EXPECT_DOUBLE_EQ(navigator.frame().span.y, two_pi);
  EXPECT_EQ(plan.domain->xs[75], plan_of("").domain->xs[0]);
  navigator.set_cell_size(1);
  navigator.set_area({3528, 2100});
  EXPECT_EQ(navigator.filled().size, (Size{3528, 2100}));
}

TEST(Navigation, ZoomHoldsTheAnchorAndHistoryReturns) {
  Navigator navigator;
  navigator.set_area({900, 600});
  const Region home = navigator.frame();
  const std::array<Big, 2> point = home.at({0.8, 0.3});
  navigator.remember();
  EXPECT_EQ(navigator.zoom(1000, {0.8, 0.3}), "");
  EXPECT_NEAR(navigator.frame().share_of(point).x, 0.8, 1e-3);
  EXPECT_NEAR(navigator.frame().share_of(point).y, 0.3, 1e-3);
  EXPECT_NEAR(navigator.magnification(), 1000, 0.1);
  const Region zoomed = navigator.frame();
  navigator.back();
  EXPECT_EQ(navigator.frame(), home);
  navigator.forward();
  EXPECT_EQ(navigator.frame(), zoomed);
}

TEST(Navigation, KeepsEveryDigitDownToTheLimitAndBack) {
  Navigator navigator;
  navigator.set_area({900, 600});
  navigator.set_scene(scene_of("g=9.8100000000000000000000000001 dt=0.00500000000000000000001"));
  std::string limit;
  std::vector<Precision> precisions;
  for (int i = 0; limit.empty(); ++i) {
    const glm::dvec2 anchor(0.5 + 0.4 * std::sin(i), 0.5 + 0.4 * std::cos(3 * i));
    const std::array<Big, 2> point = navigator.frame().at(anchor);
    limit = navigator.zoom(7.3, anchor);
    navigator.pan({9, -6});
    ASSERT_NEAR(navigator.frame().share_of(point).x, anchor.x + 0.01, 1e-3) << i;
    ASSERT_NEAR(navigator.frame().share_of(point).y, anchor.y - 0.01, 1e-3) << i;
    const Plan plan(navigator.filled());
    ASSERT_FALSE(plan.blocky);
    if (precisions.empty() || precisions.back() != plan.precision())
      precisions.push_back(plan.precision());
  }
  EXPECT_EQ(precisions, (std::vector{Precision::single, Precision::full, Precision::deep}));
  EXPECT_NE(limit.find("1e-300"), std::string::npos);
  const Scene deepest = navigator.scene();
  EXPECT_NEAR(deepest.width->value() / 1e-300, 1, 2e-3);
  EXPECT_EQ(parse_scene(to_toml(Plan(deepest)), "a copy"), deepest);
  navigator.remember();
  EXPECT_EQ(navigator.zoom(1e-299, {0.5, 0.5}), "");
  navigator.back();
  EXPECT_EQ(navigator.scene(), deepest);
  for (const char* width : {"1.234567890123456789012345678e-40", "1e-300"}) {
    EXPECT_EQ(navigator.zoom_to_width(Number::parse(width)), "");
    EXPECT_EQ(navigator.scene().width->text(), width);
    EXPECT_EQ(navigator.scene().values, deepest.values);
  }
}

TEST(Navigation, ADiveReachesFiftyDigitsWithDetailAllTheWay) {
  for (const auto& [map, depth] : {std::pair("state", 1e-50), {"flip", 1e-14}}) {
    Navigator navigator;
    navigator.set_scene(scene_of(fmt::format("map={} size=40x40", map)));
    Detail detail = find_detail(Plan(navigator.filled()));
    while (navigator.frame().span.x > depth) {
      const Hop hop = next_hop(navigator, detail);
      ASSERT_EQ(hop.detail.why_none, "") << map << " " << navigator.frame().span.x;
      navigator.zoom(Hop::zoom, hop.anchor);
      detail = hop.detail;
    }
    Scene reached = navigator.filled();
    reached.time = detail.time;
    const Plan plan(reached);
    EXPECT_FALSE(is_flat(plan, field_of(plan))) << map;
  }
}

TEST(Navigation, APanKeepsASpanThatFollowedTheCentre) {
  Navigator navigator;
  navigator.set_scene(scene_of("axes=m1,l2"));
  navigator.pan({100, 0});
  EXPECT_EQ(View(navigator.filled()).region.span, glm::dvec2(2, 2));
}

TEST(Navigation, TheGridLockMagnifiesInsteadOfResampling) {
  Navigator navigator;
  navigator.set_area({700, 700});
  navigator.set_locked(true);
  navigator.zoom(10, {0.2, 0.2});
  EXPECT_EQ(navigator.scene(), Scene());
  EXPECT_NEAR(navigator.shown_cell_size(), 20, 1e-9);
  EXPECT_EQ(navigator.visible_cells().size, (Size{35, 35}));
  navigator.set_locked(false);
  EXPECT_NEAR(navigator.shown_cell_size(), 2, 1e-9);
  EXPECT_NEAR(navigator.magnification(), 10, 1e-2);
}

TEST(Playback, FollowsTheClockAtAnyFrameRateAndHoldsOrLoops) {
  for (const int frames : {7, 144}) {
    Playback clock;
    clock.play();
    for (int i = 0; i < 3 * frames; ++i) clock.tick(1.0 / frames, clock.time(), 0.005);
    EXPECT_NEAR(clock.time(), 3, 0.0051);
    EXPECT_FALSE(clock.is_behind());
    for (int i = 0; i < 8 * frames; ++i) clock.tick(1.0 / frames, clock.time(), 0.005);
    EXPECT_EQ(clock.time(), 10);
    EXPECT_FALSE(clock.is_playing());
    clock.loops = true;
    clock.play();
    for (int i = 0; i < 12 * frames; ++i) clock.tick(1.0 / frames, clock.time(), 0.005);
    EXPECT_NEAR(clock.time(), 2, 0.3);
  }
}

TEST(Playback, SaysWhenThePictureFallsBehind) {
  Playback clock;
  clock.play();
  for (int i = 0; i < 600; ++i) clock.tick(0.02, 0.005 * i, 0.005);
  EXPECT_TRUE(clock.is_behind());
  EXPECT_NEAR(clock.achieved_speed(), 0.25, 0.02);
}

}  // namespace
}  // namespace swingmap::testing
