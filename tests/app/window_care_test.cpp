// The window keeps what the user has framed, typed and found.

#include <gmock/gmock.h>

#include "core/output/formats/scene_file.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/program_test.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

using WindowCare = ProgramTest;

TEST_F(WindowCare, NoPanelChangesWhatIsFramed) {
  Driver driver(scene_of("center=1,0.5 width=2 time=1"));
  Session& session = driver.session;
  const Region frame = session.map.navigator.frame();
  const auto expect_framed = [&](const Region& region) {
    EXPECT_LT(glm::length(region.span / frame.span - 1.0), 0.005);
    EXPECT_LT(glm::length(frame.share_of(region.centre) - 0.5), 0.002);
  };
  driver.send("key Return");
  driver.settle();
  expect_framed(session.map.navigator.frame());
  EXPECT_LE(ui::landmarks().at("Energy and accuracy").max.y, ui::landmarks().at("dock").max.y);
  const Point grip = ui::landmarks().at("divider").middle();
  driver.drag(grip, grip - Point(200, 0));
  EXPECT_NEAR(ui::landmarks().at("divider").middle().x, grip.x - 200, 2);
  expect_framed(session.map.navigator.frame());
  driver.click("launch/fill");
  EXPECT_GT(ui::landmarks().at("launch/stage").size().y, 640);
  driver.send("key Escape x");
  expect_framed(region_of(session.exporter.scene(session.map)));

  driver.click("export/shape");
  driver.click("export/shape/Full HD screen");
  const Region wide = region_of(session.exporter.scene(session.map));
  EXPECT_NEAR(wide.span.y, frame.span.y, 0.005) << "nothing is cut off";
  EXPECT_NEAR(session.map.navigator.frame().span.x, wide.span.x, 0.02) << "and the map shows it";
}

TEST_F(WindowCare, TypedEquationsAndTheLookComeBack) {
  Driver driver(opening_scene(), {1280, 720});
  Session& session = driver.session;
  session.edit_equations();
  const ModelRef copy = session.map.scene().model;
  driver.send("mousemove 5 5");
  session.edit_own_equations();
  EXPECT_NE(session.map.scene().model, copy);
  driver.send("mousemove 6 6");
  session.editor.text[SystemText::parameters] += "\nmine = 3\n";
  session.editor.apply(session.map);
  driver.until(
      [&] { return session.editor.own() && session.editor.own()->model->has_variable("mine"); });
  session.choose_model("double");
  EXPECT_EQ(session.map.scene().fade.value(), 1);
  driver.send("mousemove 5 5");
  session.edit_own_equations();
  EXPECT_TRUE(session.map.scene().model->has_variable("mine"));

  session.open(scene_of("map=flip palette=bands title=Flips time=1 size=50x50"), false);
  session.choose_map("state");
  EXPECT_TRUE(fades(session.map.scene()));
  EXPECT_EQ(session.map.scene().palette, "opal");
}

TEST_F(WindowCare, ASecondSearchAddsToTheListAndCanBeUndone) {
  Driver driver(scene_of("width=0.5 time=1 size=50x50"));
  Session& session = driver.session;
  const auto search = [&](const char* centre) {
    session.map.set("center", centre);
    driver.send("mousemove 5 5");
    session.islands.longest_period = 6;
    session.islands.search(session.map, session.history);
    driver.settle();
    return session.islands.found().size();
  };
  const std::size_t first = search("0.3,0.4");
  ASSERT_GT(first, 0U);
  const glm::dvec2 start = session.islands.found()[0].start();
  EXPECT_EQ(search("0.31,0.4"), first);
  EXPECT_GT(search("-3.05,-0.19"), first);
  EXPECT_EQ(session.islands.found()[0].start(), start);
  driver.send("key ctrl+z");
  EXPECT_EQ(session.islands.found().size(), first);
  EXPECT_TRUE(session.islands.are_marked);
  session.open(scene_of("time=1 size=50x50"), false);
  EXPECT_FALSE(session.islands.are_marked);
}

TEST_F(WindowCare, UndoingFindDetailBringsBackTheClock) {
  Driver driver(scene_of("center=2.2,2.6 width=1e-6 time=1 end-time=3 size=50x50"));
  driver.send("key d");
  driver.settle();
  ASSERT_GT(driver.session.map.playback.time(), 5);
  driver.send("key ctrl+z");
  EXPECT_EQ(driver.session.map.playback.end(), 3);
  EXPECT_EQ(driver.session.map.playback.time(), 1);
}

TEST_F(WindowCare, ATwinAndASlicesOrbitsAreSavedWithTheScene) {
  Driver driver(scene_of("axes=theta2,omega2 energy=-15 time=1 size=51x51"));
  Session& session = driver.session;
  driver.send("key Return");
  driver.click("Add a twin");
  driver.until([&] { return !session.slice_orbits.orbits().empty(); });
  const Assignments start = session.launch.values();
  const std::vector<glm::dvec2> dots = session.slice_orbits.orbits()[0].points;
  const Scene saved = parse_scene(scene_text(session.map), "saved");
  session.open(scene_of("time=1 size=50x50"), false);
  driver.send("mousemove 5 5");
  EXPECT_FALSE(session.map.as_it_stands().twin);
  session.open(saved, false);
  driver.until([&] { return session.launch.twin() != nullptr && !session.slice_orbits.is_busy(); });
  EXPECT_EQ(session.launch.values(), start);
  ASSERT_EQ(session.slice_orbits.orbits().size(), 1U);
  EXPECT_EQ(session.slice_orbits.orbits()[0].points.at(0), dots.at(0));
}

TEST_F(WindowCare, TheColourEditorChangesNothingUntilItIsUsed) {
  Driver driver(scene_of("time=1 size=50x50"));
  const Scene before = driver.session.map.scene();
  driver.click("tab/Map");
  for (int i = 0; i < 3; ++i) driver.click("Edit colours###edit palette");
  EXPECT_EQ(driver.session.map.scene(), before);
  EXPECT_TRUE(driver.session.library.palettes().empty());
  driver.click("Remove colour");
  driver.click("Remove colour");
  ASSERT_EQ(driver.session.library.palettes().size(), 1U);
  EXPECT_EQ(palette_of(driver.session.map.scene()).stops.size(), 6U);
}

TEST_F(WindowCare, ANaturalModeGivesItsOwnPeriod) {
  Driver driver(scene_of("time=1 size=50x50"), {1280, 1000});
  driver.click("tab/Physics");
  driver.click("Natural modes");
  driver.click("mode/2");
  const Launch& launch = driver.session.launch;
  driver.until([&] { return launch.study() != nullptr; });
  EXPECT_NEAR(launch.mode.value().period, two_pi / std::sqrt(9.81 * (2 + std::sqrt(2))), 1e-6);
  EXPECT_LT(launch.study()->period.value_or(0), 2) << "a near miss after seven swings is no period";
}

}  // namespace
}  // namespace swingmap::testing
