#include <GLFW/glfw3.h>
#include <gmock/gmock.h>
#include <imgui_internal.h>

#include "app/ui/widgets.hpp"
#include "core/base/files.hpp"
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/compute_map.hpp"
#include "core/output/draw/swing_plots.hpp"
#include "core/output/formats/scene_file.hpp"
#include "core/scene/plane.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

using ::testing::HasSubstr;

class Window : public ::testing::Test {
 protected:
  /// The screen shows the colour of the cell that the scene puts under that point.
  static void expect_true_pixels(Driver& driver) {
    driver.send(Driver::move_to({5, 5}));
    driver.settle();
    const LiveMap& map = driver.session.map;
    const Image screen = driver.explorer.capture();
    const Field values = driver.values();
    const Size size = map.plan().size();
    const Region view = map.plan().view.region;
    for (const glm::dvec2 share : {glm::dvec2(0.3, 0.4), {0.55, 0.45}, {0.7, 0.35}}) {
      const glm::dvec2 cell = glm::floor(share * glm::dvec2(size.columns, size.rows));
      const Point at = Driver::map_rect().at(Point(map.navigator.frame().share_of(
          view.at((cell + 0.5) / glm::dvec2(size.columns, size.rows)))));
      const Rgba shown = screen.at(static_cast<int>(at.x), static_cast<int>(at.y));
      const Rgba right =
          map.colouring()->colour(values.at({static_cast<int>(cell.x), static_cast<int>(cell.y)}));
      EXPECT_LE(largest_difference(Image(1, 1, shown), Image(1, 1, right)), 1)
          << to_hex(shown) << " for " << to_hex(right);
    }
  }

  static std::string on_map(Point share) { return Driver::move_to(Driver::map_rect().at(share)); }

  ScratchHome home_;
};

TEST_F(Window, ZoomPanClickPaletteAndSnapshotOnTheGlEngine) {
  Driver driver(scene_of("time=2 size=160x160 engine=gl"));
  Session& session = driver.session;
  const Navigator& navigator = session.map.navigator;
  EXPECT_EQ(session.map.shown()->engine, "GL fragment");
  expect_true_pixels(driver);

  const std::array<Big, 2> anchor = navigator.frame().at({0.7, 0.3});
  driver.send(on_map({0.7, 0.3}) + "click --repeat 3 4");
  EXPECT_NEAR(navigator.magnification(), std::pow(1.3, 3), 0.01);
  EXPECT_NEAR(navigator.frame().share_of(anchor).x, 0.7, 0.003);
  driver.send("mousedown 1 " + on_map({0.6, 0.4}) + on_map({0.5, 0.5}) + "mouseup 1");
  EXPECT_NEAR(navigator.frame().share_of(anchor).x, 0.5, 0.003);
  EXPECT_NEAR(navigator.frame().share_of(anchor).y, 0.5, 0.003);
  EXPECT_FALSE(session.launch.is_open());
  EXPECT_EQ(session.map.playback.time(), session.map.playback.end());
  expect_true_pixels(driver);

  const double steps = session.map.shown()->steps;
  driver.click("tab/Map");
  driver.click("palette/ember");
  expect_true_pixels(driver);
  EXPECT_EQ(session.map.scene().palette, "ember");
  EXPECT_EQ(session.map.shown()->steps, steps) << "a palette recomputes nothing";

  driver.send(on_map({0.5, 0.5}) + "click 1");
  driver.until([&] { return session.launch.map_run() != nullptr; });
  EXPECT_NEAR(session.launch.study()->values[0], anchor[0].to_double(), 0.03);
  EXPECT_NEAR(session.launch.study()->values[2], anchor[1].to_double(), 0.03);
  driver.type_into("launch/omega1", "90deg");
  EXPECT_EQ(session.launch.values().at("omega1").text(), "90deg");
  driver.send("key Escape");

  driver.send("key s s");
  driver.settle();
  const std::filesystem::path picture = session.snapshots.last_saved();
  EXPECT_THAT(session.notices.shown.back().text, HasSubstr(picture.string()));
  EXPECT_EQ(run_shell("ls *.png | wc -l").output, "2\n")
      << "the second did not overwrite the first";
  const Region there = navigator.frame();
  driver.send("key h");
  EXPECT_NEAR(navigator.magnification(), 1, 1e-9);
  // A drop, as GLFW would report it.
  const GLFWdropfun drop = glfwSetDropCallback(driver.explorer.window().handle(), nullptr);
  const char* path = picture.c_str();
  drop(driver.explorer.window().handle(), 1, &path);
  driver.send("key shift");
  // A picture has whole cells, which may reach past the window on both sides.
  EXPECT_NEAR(navigator.frame().span.y / there.span.y, 1, 2.0 / load_scene(picture).size.columns);
  EXPECT_NEAR(navigator.frame().share_of(there.centre).y, 0.5, 0.5 / 160);
  EXPECT_EQ(session.map.scene().palette, "ember");
}

TEST_F(Window, TheCameraSavesWhatWasOnScreenWithoutComputingItAgain) {
  for (const char* engine : {"cpu", "gl"}) {
    Driver driver(scene_of(fmt::format("time=1 fade=1 center=2,1 engine={}", engine)), {800, 500});
    Session& session = driver.session;
    ASSERT_TRUE(session.map.navigator.is_automatic());
    driver.until([&] { return !session.map.shown()->smoothing; });
    const double steps = session.map.shown()->steps;
    driver.send("key s");
    driver.settle();
    EXPECT_EQ(session.map.shown()->steps, steps);
    const std::string first = session.snapshots.last_saved();
    EXPECT_GE(load_scene(first).supersample, 2);
    EXPECT_EQ(load_scene(first).size.rows, Driver::map_rect().size().y);

    session.snapshots.save_map(session.map);
    session.map.navigator.zoom(3, {0.2, 0.2});
    driver.until([&] { return !session.snapshots.is_busy(); });
    ASSERT_NE(session.snapshots.last_saved(), first);
    EXPECT_TRUE(read_file(session.snapshots.last_saved(), 1 << 24) == read_file(first, 1 << 24))
        << "a zoom just after it is not in the picture";
  }
}

TEST_F(Window, PlaysAndScrubsToTheNumbersOfRenderThenSleeps) {
  Driver driver(scene_of("time=0 end-time=1 size=60x60 center=2,1"));
  LiveMap& map = driver.session.map;
  driver.send("key space");
  driver.until([&] { return !map.playback.is_playing(); });
  EXPECT_EQ(map.playback.time(), 1);
  driver.click("map/timeline");
  EXPECT_NEAR(map.playback.time(), 0.55, 0.1);
  driver.click("tab/Save");
  driver.click("More ways to save");
  driver.click("Numbers (.npy)");
  driver.settle();
  const std::string saved = driver.session.snapshots.last_saved().string();
  ASSERT_EQ(run_swingmap(fmt::format("render '{}.toml' -o again.npy", saved)).status, 0);
  EXPECT_TRUE(read_file(saved, 1 << 24) == read_file("again.npy", 1 << 24));

  driver.session.notices.shown.clear();
  driver.until([&] { return !driver.explorer.wait(0.7); });
  EXPECT_FALSE(driver.explorer.wait(0.3));
}

TEST_F(Window, TypedValuesBoxesKeysAndTheClipboard) {
  Driver driver(scene_of("time=1 size=50x50"), {1024, 640});
  Session& session = driver.session;
  const Navigator& navigator = session.map.navigator;
  driver.click("tab/Map");
  driver.click("Exact place");
  driver.type_into("centre x", "120deg, -1");
  driver.type_into("zoom", "8");
  EXPECT_NEAR(navigator.frame().centre[0].to_double(), 2.0944, 1e-3);
  EXPECT_NEAR(navigator.magnification(), 8, 1e-2);
  driver.send(on_map({0.25, 0.25}) + "mousedown 3 " + on_map({0.5, 0.5}) + "mouseup 3");
  EXPECT_NEAR(navigator.magnification(), 32, 0.5);
  driver.send("key ctrl+c BackSpace");
  EXPECT_NEAR(navigator.magnification(), 8, 1e-2);
  driver.send("key ctrl+v");
  EXPECT_NEAR(navigator.magnification(), 32, 0.5);

  driver.click("tab/Physics");
  driver.type_into("l1", "0");
  EXPECT_THAT(session.notices.shown.back().text, HasSubstr("impossible"));
  driver.type_into("l1", "2");
  EXPECT_EQ(session.map.scene().values.at("l1").value(), 2);
  driver.click("Show the pendulums###miniatures");
  EXPECT_GT(navigator.cell_size(), 30);
}

TEST_F(Window, TheGallerysShowcasePlaysItsOrbitsTogether) {
  Driver driver(scene_of("time=0 size=50x50"));
  driver.click("tab/Gallery");
  driver.click("gallery/Showcase: six named orbits");
  PinBoard& pins = driver.session.pins;
  ASSERT_TRUE(pins.is_open);
  driver.until([&] { return pins.clock.time() > 0.1; });
  ASSERT_EQ(pins.studies().size(), known_orbits.size());
  for (std::size_t i = 0; i < known_orbits.size(); ++i) {
    EXPECT_NEAR(pins.studies()[i]->period.value_or(0), known_orbits[i].period, 1e-3)
        << known_orbits[i].name;
  }
}

TEST_F(Window, FindsIslandsPinsThemAndExportsTheComparison) {
  Driver driver(scene_of("model=compound g=9.8 center=2.5,0.25 width=0.1 size=50x50 time=1"));
  Session& session = driver.session;
  session.islands.longest_period = 8;
  driver.click("tab/Islands");
  driver.click("Find islands in this view");
  driver.settle();
  driver.click("island/0");
  driver.until([&] { return session.launch.study() != nullptr; });
  EXPECT_NEAR(session.launch.study()->period.value_or(0), 6.82, 0.02);
  driver.click("Add a crowd");
  driver.until([&] { return session.launch.cloud() != nullptr; });
  EXPECT_EQ(session.launch.cloud()->size(), 100U);
  driver.click("Compare");
  driver.settle();
  driver.send(on_map({0.3, 0.4}) + "keydown ctrl click 1 keyup ctrl");
  ASSERT_EQ(session.map.scene().pins.size(), 2U);
  const double before = session.map.scene().pins[1].values.at("theta1").value();
  driver.send("mousedown 1 " + on_map({0.2, 0.35}) + "mouseup 1");
  EXPECT_NEAR(session.map.scene().pins[1].values.at("theta1").value(),
              before - 0.1 * session.map.navigator.frame().span.x, 0.01);
  for (const char* tab : {"Overlaid", "Phase", "Details", "Swings"})
    driver.click(std::string("compare/") + tab);
  driver.settle();
  driver.click("Save CSV");
  driver.settle();
  EXPECT_THAT(read_file(session.snapshots.last_saved(), 1 << 24), HasSubstr("\n2,\"Pin B\",0,"));
  driver.click("Save PNG");
  driver.settle();
  EXPECT_EQ(load_scene(session.snapshots.last_saved()).pins, session.map.scene().pins);
}

TEST_F(Window, AnOfferThatComesWithNoInputIsShownWhole) {
  Driver driver(scene_of("center=2.2,2.6 width=1e-4 size=20x20 time=10"));
  driver.until([&] { return !driver.explorer.wait(0.7); });
  driver.session.map.playback.seek(0.1);
  driver.session.map.request();
  // The whole result arrives between two frames, as it does on a fast machine.
  while (driver.explorer.window().wait(0.2) || !driver.session.map.is_settled())
    driver.session.map.update(0);
  driver.explorer.frame();
  driver.settle();
  const ImGuiWindow* const notices = ImGui::FindWindowByName("notices");
  ASSERT_NE(notices, nullptr);
  EXPECT_FALSE(notices->Hidden);
  EXPECT_GT(notices->Rect().Max.x, ui::landmarks().at("Run until detail appears").max.x);
}

TEST_F(Window, ADeepViewOffersDetailAndItsNeighboursPart) {
  Driver driver(scene_of("center=2.2,2.6 width=1e-20 size=60x60 time=1"));
  Session& session = driver.session;
  EXPECT_TRUE(is_flat(session.map.plan(), driver.values()));
  driver.click("Run until detail appears");
  driver.until([&] { return session.map.playback.time() > 25 && !session.is_playing(); });
  expect_true_pixels(driver);
  EXPECT_FALSE(is_flat(session.map.plan(), driver.values()));

  driver.send("key s");
  driver.until([&] { return !session.snapshots.last_saved().empty(); });
  const Scene saved = load_scene(session.snapshots.last_saved());
  EXPECT_EQ(Plan(saved).precision(), Precision::deep);
  EXPECT_NEAR(View(saved).region.share_of(session.map.navigator.frame().at({0, 0})).x, 0,
              1.0 / saved.size.columns);

  driver.send(on_map({0.3, 0.3}) + "click 1");
  driver.until([&] { return session.launch.map_run() != nullptr; });
  EXPECT_GT(session.launch.map_run()->parts_at, session.map.playback.time());
  driver.click("Neighbour");
  driver.until([&] { return session.pins.studies().size() == 2; });
  const std::vector<Swing> swings = session.pins.swings(session.map.scene());
  const Series gaps = separation_series(swings[1], swings[0], {0, 1e3, 1e3});
  EXPECT_NEAR(gaps.points.front().y / (1e-20 / 60), 1, 1e-6);
  EXPECT_GT(gaps.points.back().y, 0.01);
}

TEST_F(Window, WithNoIslandsToFindTheAutopilotDivesAlongAnEdge) {
  Driver driver(scene_of("size=60x60 time=1 omega1=0.5"));
  Session& session = driver.session;
  driver.send(on_map({0.5, 0.5}) + "key a");
  driver.until([&] { return session.map.navigator.magnification() > 30; });
  EXPECT_TRUE(session.pilot.is_diving());
  driver.send("key Left");
  driver.settle();
  EXPECT_FALSE(session.pilot.is_diving());
  EXPECT_FALSE(is_flat(session.map.plan(), driver.values()));
}

TEST_F(Window, TheCursorStirsAPlaneOfPendulumsAndOneByItself) {
  Driver driver(scene_of("size=30x30 time=0"));
  Session& session = driver.session;
  LiveMap& map = session.map;
  driver.click("tab/Physics");
  driver.click("model");
  driver.click("model/space");
  EXPECT_TRUE(map.is_stirred() && map.navigator.is_locked());
  map.edit([](Scene& scene) { scene.values["b"] = Number(2.0); });
  map.playback.speed = 30;
  driver.send(on_map({0.7, 0.3}) + on_map({0.75, 0.25}) + "click 1");
  const glm::dvec2 source = source_place(map.scene());
  EXPECT_NEAR(source.x, map.navigator.frame().at({0.75, 0.25})[0].to_double(), 0.05);
  driver.send(on_map({0.2, 0.2}));
  EXPECT_EQ(source_place(map.scene()), source) << "it was dropped";
  const double dropped = map.playback.time();
  driver.until([&] { return map.shown()->time() > dropped + 60; });
  const Cell cell{map.plan().size().columns / 2, 20};
  const glm::dvec2 toward =
      source - glm::dvec2(map.plan().domain->xs[cell.column], map.plan().domain->ys[cell.row]);
  EXPECT_NEAR(*driver.values().at(cell), std::atan2(toward.x, -toward.y), 1e-2);
  driver.send("key s");
  driver.until([&] { return !session.snapshots.last_saved().empty(); });
  EXPECT_THAT(load_scene(session.snapshots.last_saved()).notes, HasSubstr("not the stirring"));

  driver.send("click 1");
  driver.until([&] { return session.launch.study() != nullptr; });
  driver.send(on_map({0.21, 0.2}));
  const Rect stage = ui::landmarks().at("launch/stage");
  driver.send(Driver::move_to(stage.at({0.2, 0.4})) + Driver::move_to(stage.at({0.1, 0.5})));
  session.launch.clock.speed = 30;
  driver.until([&] { return session.launch.clock.time() > 40; });
  EXPECT_NEAR(std::sin(session.launch.study()->track.at(40)[0]), -1, 1e-2) << "it points left";
  driver.send("key l");
  EXPECT_FALSE(map.is_stirred());
}

TEST_F(Window, AVolumeTurnsZoomsAndGivesItsPendulums) {
  Driver driver(scene_of("model=triple volume=16 time=6"));
  Session& session = driver.session;
  const double steps = session.map.shown()->steps;
  driver.send(on_map({0.5, 0.5}) + "mousedown 1 " + on_map({0.6, 0.5}) + on_map({0.7, 0.5}) +
              "mouseup 1 click 4");
  driver.settle();
  EXPECT_GT(session.map.scene().turn[0].value(), Scene().turn[0].value() + 0.3);
  EXPECT_GT(session.map.scene().volume_zoom.value(), 1);
  EXPECT_EQ(session.map.shown()->steps, steps) << "turning computes nothing again";
  EXPECT_FALSE(session.launch.is_open());
  driver.send(on_map({0.5, 0.5}) + "click 1");
  driver.until([&] { return session.launch.map_run() != nullptr; });
  EXPECT_TRUE(session.launch.values().contains("theta3"));
  driver.send("key Escape");
  driver.click("tab/Map");
  driver.click("Volume");
  session.map.playback.seek(1);
  session.map.playback.pause();
  expect_true_pixels(driver);
}

TEST_F(Window, ARestartUndoesAPluckThatHasNotYetBeenTaken) {
  Driver driver(scene_of("model=lattice size=9x9 time=0.1"));
  LiveMap& map = driver.session.map;
  const auto restart = [&] {
    map.playback.pause();
    map.playback.seek(0);
    driver.settle();
    return driver.values().values;
  };
  const std::vector<double> start = restart();
  map.take_hold({4.5, 4.5}, 0);
  map.pull(1);
  map.let_go();
  EXPECT_EQ(restart(), start);
  EXPECT_FALSE(map.is_touched());
}

TEST_F(Window, APluckSendsAWaveAcrossACoupledField) {
  Driver driver(scene_of("coupling=400 g=0 width=1e-9 size=60x40 time=0"));
  LiveMap& map = driver.session.map;
  EXPECT_TRUE(map.navigator.is_locked());
  EXPECT_EQ(map.plan().size(), (Size{60, 40}));
  driver.send(on_map({0.2, 0.5}) + "mousedown 1 " + on_map({0.25, 0.5}) + on_map({0.3, 0.5}));
  driver.settle();
  EXPECT_GT(*driver.values().at({12, 20}), 0.5);
  EXPECT_LT(std::abs(*driver.values().at({55, 20})), 1e-6);
  driver.send("mouseup 1");
  driver.until([&] { return std::abs(*driver.values().at({55, 20})) > 0.005; });
  EXPECT_THAT(scene_text(map), HasSubstr("not the stirring or plucking"));
  driver.session.open(scene_of("coupling=400 g=0 width=1e-9 size=60x40 time=9"), false);
  driver.settle();
  EXPECT_LT(std::abs(*driver.values().at({12, 20})), 1e-6) << "the pluck does not carry over";
  driver.send("mousedown 1 " + on_map({0.35, 0.5}) + "mouseup 1");
  driver.send("key r key space");
  driver.settle();
  EXPECT_LT(std::abs(*driver.values().at({12, 20})), 1e-6);
  EXPECT_FALSE(map.is_touched());
}

TEST_F(Window, AChainsMassesCanBeDraggedAndItsModesPlayed) {
  Driver driver(scene_of("model=chain masses=1 springs=4,4 time=0"));
  LiveMap& map = driver.session.map;
  const Rect stage = ui::landmarks().at("chain/stage");
  driver.send(Driver::move_to(stage.middle()) + "mousedown 1 " +
              Driver::move_to(stage.middle() + Point(40, 0)));
  driver.settle();
  const double pulled = driver.values().values[0];
  EXPECT_GT(pulled, 0.05);
  driver.send("mouseup 1");
  driver.until([&] { return driver.values().values[0] < -0.95 * pulled; });

  driver.click("tab/Physics");
  driver.type_into("masses", "1,1");
  EXPECT_EQ(joined_text(map.scene().lists.at("springs")), "4,4,4");
  driver.click("mode/2");
  driver.until(
      [&] { return driver.values().size.columns == 2 && driver.values().values[0] < -0.1; });
  EXPECT_NEAR(driver.values().values[2], -driver.values().values[0], 1e-9);
}

}  // namespace
}  // namespace swingmap::testing
