#include <gtest/gtest.h>

#include <cstring>
#include <random>

#include "app/gl/context.hpp"
#include "core/base/files.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

TEST(RandomUse, EndsWithNoErrorAndTheNumbersOfRender) {
  const ScratchHome home;
  Driver driver(scene_of("time=1 size=40x40"), {1024, 640});
  LiveMap& map = driver.session.map;
  std::mt19937 random(1);
  const auto any_of = [&](std::initializer_list<const char*> options) {
    return std::string(options.begin()[random() % options.size()]);
  };
  const auto somewhere = [&] {
    return Driver::move_to(Driver::map_rect().min + Point(random() % 700, 50 + random() % 500));
  };
  for (int action = 0; action < 60; ++action) {
    switch (random() % 6) {
      case 0:
        driver.send(somewhere() + "click --delay 1 --repeat 9 " + any_of({"4", "4", "5"}));
        break;
      case 1:
        driver.send(somewhere() + "mousedown 1 " + any_of({"", "mousemove_relative -- -200 90 "}) +
                    "mouseup 1");
        break;
      case 2:
      case 3:
        driver.send("key " + any_of({"m", "l", "h", "p", "r", "space", "comma", "BackSpace",
                                     "Escape", "Up", "Right", "c", "Return"}));
        break;
      default:
        const std::vector<std::string> change = split(any_of({"model=compound",
                                                              "model=double",
                                                              "model=simple",
                                                              "model=elastic",
                                                              "model=lattice",
                                                              "model=chain",
                                                              "model=triple",
                                                              "volume=8",
                                                              "coupling=2",
                                                              "coupling=0",
                                                              "map=winding",
                                                              "axes=m1,l2",
                                                              "axes=theta2,omega1",
                                                              "axes=b,theta1",
                                                              "axes=theta1,theta2",
                                                              "map=flip",
                                                              "map=state",
                                                              "map=horizon",
                                                              "engine=gl",
                                                              "engine=cpu",
                                                              "dt=0.4",
                                                              "dt=auto",
                                                              "flip-boundary=true",
                                                              "energy-contours=true"}),
                                                      "=");
        map.set(change[0], change[1]);
    }
  }
  map.set("model", "double");
  map.set("coupling", "0");
  map.request();
  map.playback.pause();
  map.playback.seek(0.1);
  driver.settle();
  gl::check_errors("drawing");
  ASSERT_EQ(map.error(), "");
  write_file("scene.toml", scene_text(map));
  ASSERT_EQ(run_swingmap("render scene.toml -o map.npy").status, 0);
  const std::vector<double>& shown = map.sight()->field.values;
  const std::string npy = read_file("map.npy", 1 << 28).substr(128);
  Field rendered = map.sight()->field;
  ASSERT_EQ(npy.size(), shown.size() * sizeof(double));
  std::memcpy(rendered.values.data(), npy.data(), npy.size());
  EXPECT_TRUE(same_numbers(rendered, map.sight()->field));
}

}  // namespace
}  // namespace swingmap::testing
