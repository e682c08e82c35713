#include <gtest/gtest.h>

#include <glm/geometric.hpp>

#include "core/base/angles.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/output/colour/colouring.hpp"
#include "core/output/colour/painting.hpp"
#include "core/output/draw/overlays.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/output/export/picture.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

float difference(Rgba a, Rgba b) { return glm::distance(to_oklab(a), to_oklab(b)); }

TEST(Colour, OklabMatchesItsPublishedRed) {
  EXPECT_LT(glm::distance(to_oklab(rgb(0xff0000)), Oklab(0.628, 0.225, 0.126)), 1e-3);
  EXPECT_EQ(from_oklab(to_oklab(rgb(0x3b82c4))), rgb(0x3b82c4));
}

TEST(Colour, EveryPaletteIsSeamlessOnTheTorus) {
  Scene scene;
  scene.palettes.assign(built_in_palettes().begin(), built_in_palettes().end());
  scene.palettes.push_back(
      {"own", "", parse_stops(std::vector<std::string>{"#246", "#f80", "#fff"})});
  ASSERT_GE(built_in_palettes().size(), 6U);
  for (const Palette& palette : scene.palettes) {
    scene.palette = palette.name;
    const Colouring colouring(scene);
    float steepest = 0;
    for (int i = 0; i < 700 * 20; ++i) {
      const double along = -3.5 + 0.01 * (i % 700);
      const double next = -3.5 + 0.01 * (i % 700 + 1);
      const double across = 0.33 * std::floor(i / 700.0);
      steepest = std::max(
          {steepest,
           difference(colouring.at_angles(along, across), colouring.at_angles(next, across)),
           difference(colouring.at_angles(across, along), colouring.at_angles(across, next))});
    }
    EXPECT_LT(steepest, 0.02) << palette.name;
  }
}

TEST(Colour, TideNeedsNoRedGreenVision) {
  const Colouring colouring(scene_of("palette=tide"));
  for (int i = 0; i < 36; ++i)
    EXPECT_LT(std::abs(to_oklab(colouring.at_angles(i % 6, std::floor(i / 6.0))).y), 0.025);
}

TEST(Colour, ClassicBandsChangeAtTheDecades) {
  const Colouring colouring(scene_of("map=flip palette=bands l1=2"));
  const auto at = [&](double units) {
    const double time = units * std::sqrt(2 / 9.81);
    return colouring.colour(&time);
  };
  for (const double edge : {10, 100, 1000}) {
    EXPECT_GT(difference(at(edge * 0.99), at(edge * 1.01)), 0.3) << edge;
    EXPECT_LT(difference(at(edge * 1.01), at(edge * 1.1)), 0.05) << edge;
  }
  EXPECT_EQ(colouring.colour(&blown_up), blown_up_colour);
}

TEST(Colour, SupersamplingAveragesInLinearLight) {
  CpuEngine engine;
  const Image fine = draw_image(plan_of("center=2,2 size=8x6 time=6"), engine);
  const Image coarse = draw_image(plan_of("center=2,2 size=4x3 time=6 supersample=2"), engine);
  double light = 0;
  for (const Rgba sample : {fine.at(2, 4), fine.at(3, 4), fine.at(2, 5), fine.at(3, 5)}) {
    light += std::pow((sample.g / 255.0 + 0.055) / 1.055, 2.4) / 4;
  }
  EXPECT_NEAR(coarse.at(1, 2).g, 255 * (1.055 * std::pow(light, 1 / 2.4) - 0.055), 1);
}

TEST(Drawing, TheNoFlipBoundaryIsTheClosedForm) {
  for (const auto& [model, weight, level] : {std::tuple{"compound", 3, 2}, {"double", 2, 1}}) {
    const Scene scene = scene_of(fmt::format("model={} flip-boundary=true", model));
    const Overlays overlays = trace_overlays(scene, View(scene).region);
    ASSERT_GT(overlays.flip_boundary.size(), 100U);
    for (const auto& segment : overlays.flip_boundary) {
      const glm::dvec2 angles = (glm::dvec2(segment[0]) - 0.5) * two_pi;
      EXPECT_NEAR(weight * std::cos(angles.x) + std::cos(angles.y), level, 2e-3);
    }
  }
}

TEST(Drawing, TicksSuitTheUnitAndTheDepth) {
  const Scene scene;
  const Variable& angle = scene.axis(0);
  const auto labels = [](const AxisTicks& axis) {
    std::string all = axis.title;
    for (const Tick& tick : axis.ticks) all += " " + tick.label;
    return all;
  };
  EXPECT_EQ(labels(axis_ticks(angle, AngleUnit::radians, big(0), two_pi, 5)),
            "θ₁ (rad) −π −π/2 0 π/2 π");
  EXPECT_EQ(labels(axis_ticks(angle, AngleUnit::degrees, big(0), two_pi, 5)),
            "θ₁ (°) −180° −90° 0° 90° 180°");
  EXPECT_EQ(labels(axis_ticks(angle, AngleUnit::radians, big(2.25), 5e-9, 3)),
            "θ₁ − 2.25 (rad) −2e−9 0 2e−9");
}

TEST(Previews, KeepTheColourOfCellsThatHaveNoTone) {
  CpuEngine engine;
  const Colouring colouring(scene_of("size=2x2"));
  const Area area{{}, {1, 1}};
  const auto tones = engine.make_planes(area, tone_depth, Format::single);
  const auto picture = engine.make_planes(area, 1, Format::colour);
  // A float holds no halves of such numbers.
  for (const Rgba colour : {Rgba{255, 255, 255}, Rgba{255, 0, 255}, Rgba{254, 7, 128}}) {
    tones->write(area, std::array{0.0, 0.0, 0.0, -1 - packed(colour)});
    paint_between(engine, {tones.get()}, colouring, area, *picture);
    EXPECT_EQ(picture->image(area).at(0, 0), colour);
  }
}

}  // namespace
}  // namespace swingmap::testing
