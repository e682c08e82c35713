#include "core/base/angles.hpp"
#include "core/base/error.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/output/formats/palette_file.hpp"
#include "core/output/formats/scene_file.hpp"
#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

class Artist : public ProgramTest {};

TEST_F(Artist, PalettesAreReadAsPeopleSaveThem) {
  const std::vector<ColourStop> right{
      {rgb(0x000000), 0}, {rgb(0xff8000), 0.5F}, {rgb(0x0a141e), 1}};
  for (const auto& [name, text] :
       {std::pair{"a.gpl",
                  "GIMP Palette\nName: A\nColumns: 4\n#\n  0   0   0\tBlack\n255 128   0\t2 "
                  "oranges\n 10 20 30\n"},
        {"b.GPL", "\xEF\xBB\xBFGIMP Palette\r\n0 0 0\r\n\r\n255 128 0\r\n10 20 30"},
        {"c.map", "0 0 0  the inside\r\n255 128 0\r\n10 20 30\r\n\x1a"},
        {"d.map", "0 0 0\r255 128 0\r10 20 30\r"}}) {
    write_file(name, text);
    EXPECT_EQ(load_palette(name).stops, right) << name;
  }
  std::string greys;
  for (int i = 0; i < 1000; ++i) greys += fmt::format("{0} {0} {0}\n", i * 255 / 999);
  write_file("long.map", greys);
  EXPECT_EQ(load_palette("long.map").stops.size(), most_stops);
  EXPECT_EQ(load_palette("long.map").stops.back().colour, rgb(0xffffff));
  for (const char* text : {"0 0 0\n1 2\n", "0 0 0\n1 2 256\n", "0 0 0\n0.5 0.5 0.5\n"}) {
    write_file("bad.map", text);
    EXPECT_THAT([] { load_palette("bad.map"); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("bad.map, line 2")));
  }
}

TEST_F(Artist, APaletteFileIsAnOptionAndThePictureHoldsItsColours) {
  std::filesystem::create_directory("own");
  write_file("own/p.gpl", "GIMP Palette\nName: caf\xE9.gpl\n255 0 0\n255 0 0\n");
  write_file("own/p.map", "255 0 0\n255 0 0\n");
  write_file("own/s.toml", "palette = \"p.map\"\n");
  const std::string job = " --map energy --size 4x4 --time 0.1 -o ";
  expect(0, "", "render --palette own/p.gpl" + job + "a.png");
  expect(0, "", "render own/s.toml" + job + "b.png");
  std::filesystem::remove_all("own");
  expect(0, "", "render a.png -o c.png");
  python("for name in 'abc': assert set(Image.open(name + '.png').getdata()) == {(255, 0, 0)}");
  expect(2, "can't read own/p.map", "render --palette own/p.map -o d.png");
}

TEST_F(Artist, AMapInAnSvgHasSharpCells) {
  expect(0, "", "render --size 4x4 --time 0.1 -o a.svg");
  python(R"(import xml.etree.ElementTree as xml
images = list(xml.parse('a.svg').iterfind('.//{*}image'))
assert images and all(one.get('style') == 'image-rendering:pixelated' for one in images))");
}

TEST_F(Artist, PicturesCarryTheirPixelsToAnInch) {
  for (const std::string name : {"a.png", "a.tif", "a.jpg"}) {
    expect(0, "Wrote", "render --size 8x8 --time 0.1 --dpi 300 -o " + name);
    python(
        fmt::format("assert [round(x) for x in Image.open('{}').info['dpi']] == [300, 300]", name));
  }
  expect(0, "--dpi does nothing", "render --size 8x8 --time 0.1 --dpi 300 -o a.gif");
  expect(2, "out of range", "render --dpi 0 -o a.png");
}

TEST_F(Artist, MoviesKeepTheirKeyTimesAndEase) {
  const std::string job = "render --size 4x4 --time 0.1 --sweep g=0:8:16 --fps 1 ";
  const auto gravity = [](const char* name) { return load_scene(name).values.at("g").value(); };
  expect(0, "9 frames", job + "--key-times 0,2.25,9 -o a.png");
  EXPECT_DOUBLE_EQ(gravity("a-0002.png"), 4);
  EXPECT_DOUBLE_EQ(gravity("a-0003.png"), 8);
  EXPECT_DOUBLE_EQ(gravity("a-0006.png"), 12);
  expect(0, "9 frames", job + "--duration 9 --ease -o b.png --work w");
  EXPECT_DOUBLE_EQ(gravity("b-0002.png"), 8 * 5.0 / 32);
  EXPECT_DOUBLE_EQ(gravity("b-0005.png"), 8);
  expect(2, "eases", job + "--duration 9 -o b.png --work w");
  expect(2, "must rise from 0", job + "--key-times 0,5,5 -o c.png");
  expect(2, "one time for each", job + "--key-times 0,5 -o c.png");
}

TEST_F(Artist, WagonsStayInTheirPicture) {
  for (const char* time : {"1", "20", "200"}) {
    expect(0, "Wrote",
           fmt::format("render '{}/assets/scenes/65-wagons.toml' --size 600x200 --time {} -o a.png",
                       SWINGMAP_SOURCE, time));
    for (std::size_t wagon = 0; wagon < 2; ++wagon) {
      const Rgba colour = pin_colour(wagon);
      python(fmt::format("assert ({}, {}, {}) in set(Image.open('a.png').getdata())", colour.r,
                         colour.g, colour.b));
    }
  }
}

TEST(Fields, TakeAndShowAnglesInTheChosenUnit) {
  const Scene scene;
  const Variable& angle = scene.axis(0);
  const auto in_degrees = [&](const char* text) {
    return as_entered(angle, AngleUnit::degrees, text).value();
  };
  for (const char* text : {"120", "120°", "100+20", "2pi/3", "(2pi/3)rad", "1.2e+2", "240/2"})
    EXPECT_NEAR(in_degrees(text), 2 * pi / 3, 1e-15) << text;
  EXPECT_NEAR(in_degrees("−90"), -pi / 2, 1e-15);
  EXPECT_EQ(as_entered(angle, AngleUnit::radians, "120").value(), 120);
  EXPECT_EQ(as_editable(angle, AngleUnit::radians, Number::parse("92pi/175"), 1e-3), "1.652");
  EXPECT_EQ(as_editable(angle, AngleUnit::degrees, Number::parse("2pi/3"), 1e-3), "120°");
}

}  // namespace
}  // namespace swingmap::testing
