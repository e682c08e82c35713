#include "app/ui/widgets.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

using WindowInstruments = ProgramTest;

TEST_F(WindowInstruments, ASliceTakesOrbitsUntilItsEnergyChanges) {
  Driver driver(scene_of("size=20x20 time=0.1"), {1280, 900});
  const auto& orbits = driver.session.slice_orbits.orbits();
  driver.click("tab/Map");
  driver.click("Equal energy");
  driver.click("Give all the same energy");
  ASSERT_TRUE(driver.session.map.scene().energy);
  driver.settle();
  driver.send(Driver::move_to(Driver::map_rect().at({0.52F, 0.45F})) + " click 1");
  driver.settle();
  ASSERT_EQ(orbits.size(), 1);
  EXPECT_GT(orbits[0].points.size(), 100);
  driver.click("Fill with orbits");
  driver.settle();
  EXPECT_GT(orbits.size(), 30);
  driver.click("energy");
  driver.settle();
  EXPECT_TRUE(orbits.empty());
}

TEST_F(WindowInstruments, EachOneMeasuresAndSaves) {
  Driver driver(scene_of("model=simple b=0.6 drive=20 drive_omega=3.13 size=20x20 time=0.1"));
  driver.click("Measure…");
  driver.session.instruments.typed["time"] = "100";
  for (const char* page : {"How much?", "Section", "Bifurcation", "Orbit", "Branch", "Exponents"}) {
    driver.click(page);
    driver.click("Measure###measure");
    driver.settle();
    ASSERT_NE(driver.session.instruments.result(), nullptr) << page;
  }
  driver.click("Save PDF");
  driver.settle();
  EXPECT_THAT(bytes_of(driver.session.snapshots.last_saved()), ::testing::StartsWith("%PDF"));
}

TEST_F(WindowInstruments, ARecordingIsFittedAndMarkedOnItsOwnMap) {
  expect(0, "", "trace -o r.csv --set l1=0.3 --set l2=0.2 --center 2,1 --time 3");
  Driver driver(scene_of("size=20x20 time=0.1"));
  driver.session.open_file("r.csv");
  driver.until([&] { return ui::landmarks().contains("measure/stage"); });
  const Scene& scene = driver.session.map.scene();
  EXPECT_NEAR(scene.values.at("l1").value(), 0.3, 1e-5);
  EXPECT_NEAR(scene.pins.at(0).values.at("theta1").value(), 2, 1e-5);
  EXPECT_TRUE(driver.session.instruments.clock.is_playing());
  EXPECT_EQ(scene.model->name, "double");

  expect(0, "",
         "trace -o rods.csv --model compound --set l1=0.3 --set l2=0.2 --center 2,1 --time 3");
  driver.session.open_file("rods.csv");
  driver.settle();
  EXPECT_EQ(driver.session.map.scene().model->name, "compound");
}

}  // namespace

}  // namespace swingmap::testing
