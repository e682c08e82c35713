#include <GLFW/glfw3.h>
#include "app/session/gallery.hpp"
#include "core/base/angles.hpp"
#include "core/output/export/thumbnail.hpp"
#include "core/output/formats/scene_file.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/program_test.hpp"

namespace swingmap::testing {
namespace {

using ::testing::HasSubstr;

class WindowJobs : public ProgramTest {
 protected:
  static Rect place(const std::string& landmark) { return ui::landmarks().at(landmark); }
  static void click_map(Driver& driver, Point share) {
    driver.send(Driver::move_to(Driver::map_rect().at(share)) + "click 1");
    driver.settle();
  }
};

TEST_F(WindowJobs, StartsOnThePendulumsAndAnyInputSkipsToTheMap) {
  Driver driver(opening_scene(), {1024, 640});
  Session& session = driver.session;
  EXPECT_TRUE(session.memory.is_first_run());
  session.open(opening_scene(), true);
  session.intro.begin(session.map);
  const double first = session.map.navigator.shown_cell_size();
  EXPECT_GT(first, 80);
  driver.until([&] { return session.map.navigator.shown_cell_size() < 0.8 * first; });
  click_map(driver, {0.5, 0.5});
  EXPECT_FALSE(session.intro.is_running() || session.launch.is_open() ||
               session.history.can_undo());
  EXPECT_NEAR(session.map.navigator.magnification(), 1, 1e-9);
  EXPECT_TRUE(session.map.navigator.is_automatic());
}

TEST_F(WindowJobs, SeesAPendulumSwingUnderTheCursorAndClearOfTheTimeBar) {
  Driver driver(scene_of("size=40x40 time=1"), {1024, 640});
  driver.send(Driver::move_to(Driver::map_rect().at({0.8, 0.98})));
  driver.until([&] { return driver.session.preview.time() > 0.3; });
  const Study& study = driver.session.preview.study();
  EXPECT_GT(std::abs(study.track.at(0.3)[1]), 0.01);
  EXPECT_LE(place("hover card").max.y, Driver::map_rect().max.y);
}

TEST_F(WindowJobs, DragsABobAddsATwinAndWatchesPastThirtySeconds) {
  Driver driver(scene_of("size=40x40 time=1 angle-unit=degrees"), {1024, 640});
  Launch& launch = driver.session.launch;
  click_map(driver, {0.8, 0.2});
  EXPECT_GE(place("dock").min.x, Driver::map_rect().max.x);
  driver.type_into("launch/theta1", "120");
  driver.settle();
  EXPECT_NEAR(launch.values().at("theta1").value(), 2 * pi / 3, 1e-15);

  // Half the reach from the pivot is the elbow, and the tip goes to its right.
  const Rect stage = place("launch/stage");
  const float arm = 0.225F * std::min(stage.size().x, stage.size().y);
  driver.send("key space");
  EXPECT_FALSE(launch.clock.is_playing() || driver.session.map.playback.is_playing());
  launch.clock.seek(0);
  driver.drag(place("launch/bob").middle(),
              stage.middle() + arm * Point(std::sqrt(0.75F) + 1, -0.5F));
  EXPECT_NEAR(launch.values().at("theta2").value(), pi / 2, 0.03);
  EXPECT_NEAR(launch.values().at("theta1").value(), 2 * pi / 3, 1e-15);

  driver.click("Add a twin");
  driver.until([&] { return launch.twin() != nullptr; });
  EXPECT_NEAR(launch.twin()->states[0][2] - launch.study()->values[2], 0.001 * pi / 180, 1e-15);
  launch.clock.speed = 10;
  driver.until([&] { return launch.clock.time() > 35 && launch.twin()->duration() > 35; });
  EXPECT_GT(launch.study()->track.duration(), 35);
}

TEST_F(WindowJobs, SeesEveryMarkerOfTheShowcaseInASmallWindow) {
  Driver driver(load_scene(SWINGMAP_SOURCE "/assets/scenes/10-showcase.toml"), {1024, 640});
  const Image screen = driver.explorer.capture();
  for (const Pin& pin : driver.session.map.scene().pins) {
    const glm::dvec2 share = driver.session.map.navigator.frame().share_of(
        {big(pin.values.at("theta1")), big(pin.values.at("theta2"))});
    const glm::ivec2 at(Driver::map_rect().at(Point(share)) - Point(7, 0));
    EXPECT_EQ(screen.at(at.x, at.y), pin.colour) << pin.name;
  }
}

TEST_F(WindowJobs, ComparesTwoIslandsInTwoClicksAndFindsThemAfterARestart) {
  const Scene scene = scene_of("model=compound g=9.8 center=2.6,0.2 width=0.6 size=50x50 time=1");
  std::size_t count = 0;
  {
    Driver driver(scene);
    Session& session = driver.session;
    session.islands.longest_period = 10;
    driver.click("Find islands in this view");
    driver.settle();
    count = session.islands.found().size();
    ASSERT_GE(count, 2U);
    driver.click("island/0/compare");
    driver.click("island/1/compare");
    driver.settle();
    ASSERT_EQ(session.pins.studies().size(), 2U);
    EXPECT_NEAR(session.pins.studies()[1]->period.value_or(0), session.islands.found()[1].period,
                1e-3);
    EXPECT_TRUE(place("dock").holds(place("shore/1").middle()));
    driver.click("marker/1");
    EXPECT_EQ(session.islands.chosen, 1U);
    driver.send("key k");
  }
  Driver driver(scene);
  EXPECT_EQ(driver.session.islands.found().size(), count);
  EXPECT_EQ(driver.session.exporter.keyframes.size(), 1U);
}

TEST_F(WindowJobs, UndoesAnyChangeAndGoesBackFromTheGallery) {
  Driver driver(scene_of("size=40x40 time=3"));
  LiveMap& map = driver.session.map;
  const Scene first = map.scene();
  driver.click("tab/Physics");
  driver.drag(place("slide b").at({0.3, 0.5}), place("slide b").at({1, 0.5}));
  // The faster mode has ω² = (2 + √2)·g/l, and is critically damped at b = 2mω.
  EXPECT_GT(map.scene().values.at("b").value(), 2 * std::sqrt((2 + std::sqrt(2)) * 9.81));
  driver.send("key p");
  const Scene last = map.scene();
  driver.send("key ctrl+z key ctrl+z");
  EXPECT_EQ(map.scene(), first);
  driver.send("key ctrl+shift+z key ctrl+y");
  EXPECT_EQ(map.scene(), last);

  driver.click("tab/Gallery");
  driver.click("gallery/Thrown, not dropped");
  EXPECT_THAT(scene_text(map), HasSubstr("Thrown"));
  driver.send("key plus");
  EXPECT_THAT(scene_text(map), ::testing::Not(HasSubstr("Thrown")));
  driver.send("key BackSpace key BackSpace");
  EXPECT_EQ(map.scene(), last);
  EXPECT_EQ(map.playback.time(), 3);
  EXPECT_FALSE(map.playback.is_playing());
}

TEST_F(WindowJobs, SavesOpensAndBookmarksByName) {
  {
    Driver driver(scene_of("size=40x40 time=1 g=3"));
    const ui::FileChooser& chooser = driver.explorer.controls().chooser;
    driver.send("key ctrl+shift+s");
    driver.send("key ctrl+a type mine");
    driver.send("key Return");
    driver.settle();
    EXPECT_EQ(load_scene("mine.toml").values.at("g").value(), 3);
    driver.click("tab/Save");
    driver.type_into("bookmark name", "A \"calm\" place");

    driver.session.map.set("model", "triple");
    driver.send("key ctrl+o");
    driver.send("type mime.toml");
    driver.send("key Return");
    EXPECT_EQ(chooser.name, "mime.toml");
    EXPECT_THAT(chooser.problem, HasSubstr("mime.toml"));
    driver.click("Recent");
    driver.click("file/mine.toml");
    driver.click("Open###accept");
    EXPECT_EQ(driver.session.map.scene().model->name, "double");
    EXPECT_TRUE(!chooser.is_open() && chooser.problem.empty());
  }
  Driver driver(scene_of("size=20x20 time=2"));
  EXPECT_EQ(driver.session.library.bookmarks().at(0).scene.title, "A \"calm\" place");
  driver.click("tab/Save");
  driver.click("bookmark/0");
  EXPECT_EQ(driver.session.map.scene().values.at("g").value(), 3);
  EXPECT_EQ(driver.session.map.playback.time(), 1);
  driver.click("bookmark/0/remove");
  EXPECT_TRUE(UserLibrary(driver.session.memory).bookmarks().empty());
  driver.send("key ctrl+z");
  EXPECT_EQ(UserLibrary(driver.session.memory).bookmarks().size(), 1U);
  EXPECT_EQ(driver.session.map.scene().values.at("g").value(), 3);
}

TEST_F(WindowJobs, EditsAndImportsPalettesThatAreKept) {
  write_file("fire.map", "0 0 0\n255 0 0\n");
  {
    Driver driver(scene_of("size=40x40 time=1 palette=ink map=energy"));
    driver.click("tab/Map");
    driver.click("Edit colours###edit palette");
    driver.click("gradient");
    driver.click("stop colour");
    EXPECT_EQ(palette_of(driver.session.map.scene()).stops.size(), 3U);
    driver.click("Import…");
    driver.send(Driver::move_to(place("file/fire.map").middle()) + "click --repeat 2 --delay 30 1");
    EXPECT_THAT(scene_text(driver.session.map), HasSubstr(R"("fire" = ["#000000", "#ff0000"])"));
  }
  Driver driver(scene_of("size=20x20 time=1"));
  driver.click("tab/Map");
  driver.click("palette/my ink");
  EXPECT_EQ(palette_of(driver.session.map.scene()).stops.size(), 3U);
  driver.click("Edit colours###edit palette");
  driver.click("Forget palette");
  EXPECT_EQ(UserLibrary(driver.session.memory).palettes().size(), 1U);
  driver.send("key ctrl+z");
  EXPECT_EQ(UserLibrary(driver.session.memory).palettes().size(), 2U);
  EXPECT_EQ(driver.session.map.scene().palette, "my ink");
}

TEST_F(WindowJobs, CropsAPosterAndPlaysADraft) {
  Driver driver(scene_of("size=100x100 time=0.5"));
  Exporter& exporter = driver.session.exporter;
  driver.send("key x");
  driver.click("export/shape");
  driver.send("key Escape");
  EXPECT_TRUE(exporter.is_open) << "Esc closes the list first";
  driver.click("export/shape");
  driver.click("export/shape/A4, sideways");
  driver.drag(place("crop").min + 3.0F, place("crop").middle());
  const Scene poster = exporter.scene(driver.session.map);
  const Region& frame = driver.session.map.navigator.frame();
  EXPECT_EQ(poster.dpi, Number(300.0));
  EXPECT_EQ(poster.size, (Size{3508, 2480}));
  EXPECT_NEAR(frame.share_of(View(poster).region.at({0, 0})).x, 0.5, 0.01);
  EXPECT_NEAR(frame.share_of(View(poster).region.at({1, 1})).x, 1, 0.01);

  driver.send("key k plus k plus k");
  driver.type_into("export/at/1", "2");
  EXPECT_EQ(exporter.key_times(), (std::vector<double>{0, 2, 10}));
  driver.click("export/remove/1");
  driver.send("key ctrl+z key ctrl+y");
  EXPECT_EQ(exporter.keyframes.size(), 2U);
  driver.send("key ctrl+z");
  driver.click("Start and stop gently");
  EXPECT_THAT(exporter.save_as_command(), HasSubstr("--ease --key-times 0,2,10"));
  driver.click("Play a quick draft");
  driver.until([&] { return exporter.draft.clock.time() > 0.2; });
  EXPECT_NEAR(static_cast<double>(exporter.draft.frame()->width) / exporter.draft.frame()->height,
              16.0 / 9, 0.03);
}

TEST_F(WindowJobs, GetsBackItsSizeThemeAndResolution) {
  if (must_do_without("openbox")) GTEST_SKIP() << "It needs Openbox, which conda-forge lacks.";
  const WindowManager manager;
  {
    Driver driver(scene_of("size=600x600 time=0.1"));
    const auto resize = [&](int width, int height) {
      glfwSetWindowSize(driver.explorer.window().handle(), width, height);
      driver.until([&] { return Driver::map_rect().max.x == static_cast<float>(width); });
    };
    resize(800, 500);
    EXPECT_LT(driver.session.map.scene().size.rows, 500);
    resize(1200, 760);
    EXPECT_EQ(driver.session.map.scene().size, (Size{600, 600}));
    EXPECT_FALSE(driver.session.history.can_undo());
    driver.session.preferences.light_theme = true;
    driver.send("key F11");
    driver.until(
        [&] { return Driver::map_rect().min == Point(0) && Driver::map_rect().max.x > 1200; });
    driver.session.close();
  }
  Driver driver(scene_of("size=20x20 time=0.1"), {0, 0});
  EXPECT_EQ(driver.explorer.window().size(), glm::ivec2(1200, 760));
  EXPECT_GT(driver.explorer.capture().at(2, 300).r, 200);
}

/// Puts back the US layout.
struct KeyboardLayout {
  explicit KeyboardLayout(const std::string& name) { EXPECT_EQ(load(name).status, 0); }
  KeyboardLayout(const KeyboardLayout&) = delete;
  KeyboardLayout& operator=(const KeyboardLayout&) = delete;
  ~KeyboardLayout() { load("us"); }

  // conda-forge has no setxkbmap.
  static Outcome load(const std::string& name) {
    return run_shell(R"(xkbcomp - "$DISPLAY" <<'END'
xkb_keymap {
  xkb_keycodes { include "evdev" };
  xkb_types { include "complete" };
  xkb_compat { include "complete" };
  xkb_symbols { include "pc+)" +
                     name + R"(" };
};
END)");
  }
};

// X's key codes 24, 33 and 39 are where a US keyboard has Q, P and S.
TEST_F(WindowJobs, HasShortcutsOnAnyKeyboard) {
  const auto with_layout = [](const std::string& layout, const std::function<void(Driver&)>& use) {
    // The first key that xdotool sends resets the layout of its keyboard.
    run_shell("xdotool key shift");
    const KeyboardLayout keyboard(layout);
    Driver driver(scene_of("size=20x20 time=0.1"), {800, 500});
    use(driver);
  };
  with_layout("fr", [](Driver& driver) {
    driver.send("key ctrl+24");
    EXPECT_FALSE(driver.explorer.should_close());
    driver.send("key ctrl+q");
    EXPECT_TRUE(driver.explorer.should_close());
  });
  with_layout("us(dvorak)", [](Driver& driver) {
    driver.send("key ctrl+39");
    EXPECT_TRUE(driver.explorer.controls().chooser.is_open());
  });
  with_layout("ru", [](Driver& driver) {
    driver.send("key 33");
    EXPECT_EQ(driver.session.map.scene().palette, "opal");
  });
  with_layout("us", [](Driver& driver) {
    driver.send("key Caps_Lock 39 Caps_Lock");
    driver.settle();
    EXPECT_THAT(driver.session.snapshots.last_saved().string(),
                ::testing::ContainsRegex("[0-9]\\.png"));
  });
}

TEST_F(WindowJobs, IsNotAlarmedByADeepViewThatIsStillBeingSurveyed) {
  Driver driver(scene_of("size=20x20 time=0.1"));
  LiveMap& map = driver.session.map;
  for (const char* name : {"30-thirty-digits", "31-hundred-digits"}) {
    driver.session.open(load_scene(fmt::format("{}/assets/scenes/{}.toml", SWINGMAP_SOURCE, name)),
                        false);
    driver.until([&] {
      EXPECT_FALSE(map.shown()->survey.doubtful);
      return map.shown()->request.plan.get() == &map.plan() && map.shown()->survey.share > 0.3;
    });
  }
}

TEST(Gallery, HasASentenceAndAPictureOfItsOwnForEachScene) {
  std::set<std::string> sentences;
  for (const Exhibit& exhibit : gallery()) {
    EXPECT_TRUE(sentences.insert(exhibit.scene.notes).second) << exhibit.scene.title;
    std::set<std::string> colours;
    for (const Rgba pixel : thumbnail_of(exhibit.scene, {96, 64}).pixels)
      colours.insert(to_hex(pixel));
    EXPECT_GT(colours.size(), 8U) << exhibit.scene.title;
  }
}

}  // namespace
}  // namespace swingmap::testing
