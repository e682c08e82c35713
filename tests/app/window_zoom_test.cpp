#include <gtest/gtest.h>

#include "core/compute/studies/detail.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

void zoom_by(Driver& driver, double factor) {
  driver.session.map.navigator.zoom(factor, {0.5, 0.5});
  driver.settle();
}

TEST(WindowZoom, TimeFollowsTheZoomUntilTheUserSetsIt) {
  const ScratchHome home;
  Driver driver(scene_of("center=2.2,2.6 size=40x40 time=10"));
  LiveMap& map = driver.session.map;
  zoom_by(driver, 10);
  EXPECT_EQ(map.playback.time(), 10) << "this view has detail already";
  zoom_by(driver, 1e11);
  // Each power of ten takes about 1.5 s here.
  EXPECT_NEAR(map.playback.time(), 20, 4);
  EXPECT_FALSE(is_flat(map.plan(), driver.values()));
  zoom_by(driver, 1e-12);
  EXPECT_EQ(map.playback.time(), 10);

  map.set("end-time", "4");
  driver.explorer.frame();
  zoom_by(driver, 1e12);
  EXPECT_EQ(map.playback.time(), 4);
  driver.send("key d");
  driver.until([&] { return map.playback.time() > 15 && !driver.session.is_playing(); });
  zoom_by(driver, 1e-12);
  EXPECT_EQ(map.playback.time(), 10) << "Find detail hands the time back";
}

TEST(WindowZoom, FindDetailNeverWindsTheClockBack) {
  const ScratchHome home;
  Driver driver(scene_of("size=40x40 time=10"));
  driver.send("key d");
  driver.until([&] { return !driver.session.pilot.is_seeking(); });
  EXPECT_EQ(driver.session.map.playback.time(), 10);
  EXPECT_EQ(driver.session.map.playback.end(), 10);
}

TEST(WindowZoom, AnotherMapDoesNotInheritAShoresDepth) {
  const ScratchHome home;
  Driver driver(scene_of("size=8x8 map=survival center=2.2,2.6 width=0.1 time=800"));
  LiveMap& map = driver.session.map;
  map.set("map", "state");
  driver.explorer.frame();
  EXPECT_EQ(map.playback.end(), 10);
}

}  // namespace
}  // namespace swingmap::testing
