#include "app/ui/widgets.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

const std::string leaf_options =
    " --model compound --set g=9.8 --center 2.5236,0.2222 --width 0.009 --size 24x18 ";

class ShoreCommands : public ProgramTest {};
class WindowShores : public ProgramTest {};

TEST_F(ShoreCommands, GiveOneMapOnEveryEngineAndInShards) {
  const std::string render = "render --map survival" + leaf_options;
  expect(0, "00 s; CPU", render + "-o cpu.npy");
  expect(0, "GL", render + "-o gl.npy --engine gl");
  expect(0, "Shard", render + "-o kept.npy --work work --shard 1/1");
  expect(0, "1 of 1 tiles were done", render + "-o kept.npy --work work");
  expect_same_bytes("cpu.npy", "kept.npy");
  EXPECT_EQ(python("a, b = np.load('cpu.npy'), np.load('gl.npy')\n"
                   "print(0.2 < np.isinf(a).mean() < 0.5, a.min() > 0, np.isclose(a, b, "
                   "rtol=1e-3).mean() > 0.98)"),
            "True True True\n");
  expect(0, "Wrote", render + "-o leaf.png");
  expect(0, "Wrote", "render leaf.png -o again.png");
  EXPECT_EQ(python("print(Image.open('leaf.png').tobytes() == Image.open('again.png').tobytes())"),
            "True\n");
}

TEST_F(ShoreCommands, ListSatellitesAndRefuseWhatCannotBe) {
  const std::string table =
      expect(0, "stability_index,laps\n",
             "islands -q -o - --model compound --set g=9.8 --near 2.5217,0.222 --satellites");
  EXPECT_THAT(table,
              ::testing::ContainsRegex(",2.524[0-9]+,0.221[0-9]+,34.26[0-9]+,[-0-9.e]+,5\n"));
  expect(2, "--near", "islands -o - --satellites");
  expect(2, "two rigid arms", "render -o dive.gif --dive --model simple");
  expect(2, "Leave out --map and --time", "render -o dive.gif --dive --time 5");
}

TEST_F(WindowShores, OneClickReachesAShoreAndAnotherItsSatellite) {
  Driver driver(scene_of("size=60x40 time=1"));
  Session& session = driver.session;
  driver.click("Take me to a shore");
  driver.until([&] { return !session.shores.satellites().empty(); });
  driver.settle();
  const Field values = driver.values();
  const auto regular = static_cast<std::size_t>(std::ranges::count(values.values, never));
  EXPECT_GT(regular, values.values.size() / 30);
  EXPECT_LT(regular, values.values.size() / 2);
  const double depth = session.map.playback.time();
  const double zoom = session.map.navigator.magnification();
  EXPECT_GT(depth, 500);

  driver.click("satellite/0");
  driver.settle();
  ASSERT_EQ(session.shores.trail().size(), 2U);
  EXPECT_GT(session.map.navigator.magnification(), 2 * zoom);
  EXPECT_GT(session.map.playback.time(), depth);
  driver.click("Compare###with parent");
  driver.until([&] { return session.pins.studies().size() == 2; });
  EXPECT_NEAR(session.pins.studies()[0]->period.value_or(0),
              session.shores.trail()[0].bud.orbit.period(), 1e-3);
  driver.click("Island###crumb 0");
  driver.settle();
  EXPECT_EQ(session.shores.trail().size(), 1U);

  // A time of the user's own stays.
  driver.type_into("end time", "150");
  driver.click("zoom in");
  driver.settle();
  EXPECT_EQ(session.map.playback.time(), 150);
}

TEST_F(WindowShores, AnIslandIsCarriedAlongUntilItDies) {
  Driver driver(scene_of("model=compound g=9.8 size=32x24 time=1"));
  Session& session = driver.session;
  session.shores.visit({2.496147066, 0.2505}, 6.823001, 0.1);
  driver.until([&] { return !session.shores.trail().empty(); });
  const glm::dvec2 before = centre_of(session.map.scene()).point();
  session.map.edit([](Scene& scene) { scene.values["m2"] = Number(1.05); });
  driver.until([&] { return centre_of(session.map.scene()).point() != before; });
  EXPECT_EQ(session.shores.death, "");
  session.map.edit([](Scene& scene) { scene.values["l2"] = Number(8.0); });
  driver.until([&] { return session.shores.is_carrying(); });
  driver.until([&] { return !session.shores.death.empty(); });
}

TEST_F(WindowShores, OpenChaosOffersAShoreWhenceTheAutopilotDives) {
  Driver driver(scene_of("center=2.2,2.6 width=1e-4 size=48x32 time=1"));
  Session& session = driver.session;
  driver.until([&] { return session.shores.warns_of_stripes; });
  driver.settle();
  driver.click("Go to the nearest shore");
  driver.until([&] { return !session.shores.trail().empty(); });
  EXPECT_FALSE(session.shores.warns_of_stripes);
  driver.click("home");
  driver.send("key a");
  driver.until([&] { return session.shores.trail().size() == 3; });
  EXPECT_TRUE(session.is_diving());
  driver.send("key Left");
  EXPECT_FALSE(session.is_diving());
}

}  // namespace
}  // namespace swingmap::testing
