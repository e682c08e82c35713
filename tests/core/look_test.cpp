// What decides a picture's colours besides its palette.

#include <gtest/gtest.h>

#include "core/compute/engines/cpu_engine.hpp"
#include "core/output/colour/colouring.hpp"
#include "core/output/colour/contrast.hpp"
#include "core/output/export/picture.hpp"
#include "core/output/formats/scene_file.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

Image picture_of(const Scene& scene) {
  CpuEngine engine;
  return draw_image(Plan(scene), engine);
}

int gap_between(Rgba a, Rgba b) { return largest_difference(Image(1, 1, a), Image(1, 1, b)); }

TEST(Looks, FadingIsTheSameAtAnySize) {
  const auto middle = [](const char* size) {
    const Image image = picture_of(
        scene_of(fmt::format("center=2.2,2.6 width=0.1 time=7 fade=1 size={0}x{0}", size)));
    return image.at(image.width / 2, image.height / 2);
  };
  EXPECT_LE(gap_between(middle("3"), middle("45")), 2);
}

TEST(Looks, OlderScenesStayFadedByTheirOwnCells) {
  const std::string text = "fade = 1\nsize = '80x50'\n";
  const Scene old = parse_scene("version = 2\n" + text, "old");
  EXPECT_NEAR(View(old).log_gap(), std::log(two_pi / 50), 1e-12);
  EXPECT_EQ(parse_scene(text, "oldest"), old);
  EXPECT_EQ(parse_scene(to_toml(old), "again"), old);
  EXPECT_NEAR(View(parse_scene("version = 3\n" + text, "new")).log_gap(), std::log(two_pi / 600),
              1e-12);
}

TEST(Looks, APaletteIsShiftedAndRepeated) {
  const Colouring ramp(scene_of("map=lyapunov"));
  EXPECT_LE(gap_between(Colouring(scene_of("map=lyapunov palette-offset=0.5")).along(0.2),
                        ramp.along(0.8)),
            1);
  const Colouring thrice(scene_of("map=lyapunov palette-repeat=3"));
  EXPECT_LE(gap_between(thrice.along(0.1), ramp.along(0.3)), 1);
  EXPECT_LE(gap_between(thrice.along(0.4), ramp.along(0.8)), 1) << "it runs back";
  EXPECT_LE(
      gap_between(Colouring(scene_of("palette-repeat=5 palette-offset=-0.75")).at_angles(0.3, -1),
                  Colouring(Scene()).at_angles(1.5 + pi / 2, -5 + pi / 2)),
      1);
}

TEST(Looks, TheChaosCanTakeThePalettesHue) {
  const auto sea = [](const char* words) {
    const std::array value{0.0, 0.0, 0.0, 0.0, 9.0};
    return Colouring(scene_of(fmt::format("fade=1 palette=ember {}", words))).colour(value.data());
  };
  EXPECT_GT(sea("").b, 2 * sea("").r);
  EXPECT_GT(sea("chaos-colour=palette").r, sea("chaos-colour=palette").b);
}

TEST(Looks, FullContrastFillsAFlatView) {
  const auto contrast = [](const Scene& scene) {
    const Image image = picture_of(scene);
    int widest = 0;
    for (const Rgba pixel : image.pixels)
      widest = std::max(widest, gap_between(pixel, image.pixels[0]));
    return widest;
  };
  for (const char* map : {"state", "energy"}) {
    const Scene flat =
        scene_of(fmt::format("size=40x40 center=0.5,0.3 width=0.01 time=3 map={}", map));
    EXPECT_LT(contrast(flat), 10) << map;
    EXPECT_GT(contrast(with_full_contrast(flat)), 100) << map;
  }
}

}  // namespace
}  // namespace swingmap::testing
