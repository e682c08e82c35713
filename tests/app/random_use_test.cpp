#include <GLFW/glfw3.h>
#include <gtest/gtest.h>
#include <malloc.h>

#include <cstring>
#include <random>

#include "app/gl/context.hpp"
#include "app/gl/handles.hpp"
#include "app/ui/widgets.hpp"
#include "core/base/files.hpp"
#include "core/output/formats/scene_file.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {
namespace {

constexpr const char* settings =
    "model=compound model=double model=simple model=elastic model=lattice model=chain model=triple "
    "model=space volume=8 volume=0 coupling=2 coupling=0 axes=m1,l2 axes=theta2,omega1 "
    "axes=b,theta1 "
    "axes=theta1,theta2 map=winding map=flip map=state map=horizon map=lyapunov map=energy "
    "map=divergence engine=gl engine=cpu engine=auto engine=gl-compute precision=double "
    "precision=auto dt=0.4 dt=auto flip-boundary=true energy-contours=true energy-contours=false "
    "width=1e-12 size=40x40 size=40x40";

/// Someone who does anything at all. Events go in through GLFW's callbacks, which is far faster
/// than xdotool, and a frame follows each action, so that most come in mid-computation.
class Monkey {
 public:
  Monkey(Driver& driver, unsigned seed)
      : driver_(driver), window_(driver.explorer.window().handle()), random_(seed) {}

  void act() {
    const LiveMap& map = driver_.session.map;
    const auto engine_before = map.scene().engine;
    const unsigned choice = random_() % 40;
    if (choice < 6) scroll();
    if (choice >= 6 && choice < 13) drag();
    if (choice >= 13 && choice < 21) click_a_control();
    if (choice >= 21 && choice < 30) press_a_key();
    if (choice >= 30 && choice < 37) change_a_setting();
    if (choice == 37) glfwSetWindowSize(window_, 800 + random_() % 500, 500 + random_() % 300);
    if (choice == 38) minimise();
    if (choice == 39) drop_a_bad_file();
    do {
      driver_.explorer.window().wait(0);
      // Typing there could send files anywhere.
      driver_.session.preferences.snapshot_folder.clear();
      driver_.explorer.controls().chooser.close();
      driver_.explorer.controls().full_screen = false;
      driver_.explorer.frame();
    } while (driver_.explorer.window().input().is_pending());
    gl::check_errors("drawing");
    EXPECT_EQ(map.error().find("OpenGL error"), std::string::npos);
    has_mixed_engines =
        map.has_history() && (has_mixed_engines || map.scene().engine != engine_before);
  }

  int minimisings = 0;
  /// A field with a history went on under another engine, so no one engine gives its bits.
  bool has_mixed_engines = false;

 private:
  template <class Setter>
  auto callback(Setter set) {
    const auto found = set(window_, nullptr);
    set(window_, found);
    return found;
  }
  template <class Items>
  auto any_of(const Items& items) {
    return *std::next(std::begin(items), random_() % std::size(items));
  }

  void move(Point to) { callback(glfwSetCursorPosCallback)(window_, to.x, to.y); }
  void move_on_map() {
    move(Driver::map_rect().at(Point(random_() % 101, random_() % 101) / 100.0F));
  }
  void button(int which, int action) {
    callback(glfwSetMouseButtonCallback)(window_, which, action, 0);
  }

  void scroll() {
    move_on_map();
    callback(glfwSetScrollCallback)(window_, 0, any_of(std::array{-9, -1, 1, 9, 40}));
  }

  void drag() {
    const int which = any_of(std::array{0, 0, 0, 1});
    move_on_map();
    button(which, GLFW_PRESS);
    if (random_() % 2 == 0) move_on_map();
    button(which, GLFW_RELEASE);
  }

  void click_a_control() {
    const Rect control = any_of(ui::landmarks()).second;
    move(control.at({static_cast<float>(random_() % 100) / 100, 0.5F}));
    button(0, GLFW_PRESS);
    button(0, GLFW_RELEASE);
  }

  void press_a_key() {
    if (random_() % 3 > 0)
      return callback(glfwSetCharCallback)(window_, any_of(std::string("mlhpr ,.[]ecdaixkb+-05")));
    const int key = any_of(std::array{GLFW_KEY_BACKSPACE, GLFW_KEY_ESCAPE, GLFW_KEY_ESCAPE,
                                      GLFW_KEY_UP, GLFW_KEY_RIGHT, GLFW_KEY_ENTER, GLFW_KEY_F1});
    for (const int action : {GLFW_PRESS, GLFW_RELEASE})
      callback(glfwSetKeyCallback)(window_, key, 0, action, 0);
  }

  void change_a_setting() {
    if (random_() % 6 == 0) return driver_.session.undo(random_() % 3 == 0);
    const std::vector<std::string> change = split(any_of(split(settings, " ")), "=");
    if (change[0] == "model") return driver_.session.choose_model(change[1]);
    driver_.session.map.set(change[0], change[1]);
  }

  void minimise() {
    ui::Window& window = driver_.explorer.window();
    glfwIconifyWindow(window_);
    for (int tries = 0; tries < 50 && !window.is_minimised(); ++tries) glfwWaitEventsTimeout(0.01);
    minimisings += window.is_minimised() ? 1 : 0;
    driver_.explorer.frame();
    glfwRestoreWindow(window_);
  }

  void drop_a_bad_file() {
    write_file("dropped.toml",
               any_of(std::array{"time = -1", "\x89PNG\r\n\x1a\n", "", "size = '9x9'\n[["}));
    const char* path = "dropped.toml";
    callback(glfwSetDropCallback)(window_, 1, &path);
  }

  Driver& driver_;
  GLFWwindow* window_;
  std::mt19937 random_;
};

struct Holdings {
  double megabytes;  ///< Of heap in use.
  long gl_objects;   ///< Programs aside, which have a cache of their own.
  long programs;
};

/// Stops all work, goes to one plain scene, and counts what is still held.
Holdings come_to_rest(Driver& driver) {
  Session& session = driver.session;
  session.stop_steering();
  session.exporter.cancel();
  session.exporter.is_open = session.pins.is_open = false;
  session.snapshots.cancel();
  // This tab has no thumbnails.
  driver.explorer.controls().wanted_tab = "Islands";
  glfwSetWindowSize(driver.explorer.window().handle(), 1024, 640);
  session.open(scene_of("time=0.1 size=40x40 center=1,2"), false);
  driver.settle();
  EXPECT_EQ(session.map.error(), "");
  const struct mallinfo2 heap = mallinfo2();
  return {static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6,
          gl::Texture::alive + gl::Framebuffer::alive + gl::VertexArray::alive, gl::Program::alive};
}

/// Random use can ask for hours of honest work, as with a shore's depth at every pixel.
void shorten_long_wait(LiveMap& map) {
  constexpr double most_steps_waited = 2e9;
  const Plan& plan = map.plan();
  const double affordable = most_steps_waited / plan.kernel.integrator->cost * plan.dt.value() /
                            static_cast<double>(plan.size().count());
  if (!map.has_history() && map.playback.time() > affordable) map.playback.seek(affordable / 2);
}

/// Stops the clock and lets the picture finish, with no change to the scene. False if `render` has
/// nothing to say of it: it was stirred or plucked, its engine declines it, or it has all blown up.
bool finish_picture(Driver& driver) {
  LiveMap& map = driver.session.map;
  driver.session.stop_steering();
  map.playback.pause();
  driver.explorer.frame();
  if (map.is_touched()) return false;
  driver.until([&] {
    map.playback.pause();
    shorten_long_wait(map);
    return map.is_settled() || !map.error().empty();
  });
  return map.error().empty() && !map.is_touched() && has_numbers(driver.values());
}

void expect_the_numbers_of_render(Driver& driver) {
  const LiveMap& map = driver.session.map;
  // The whole grid, even where a locked view shows only a part of it.
  Scene timed = map.timed(map.plan().scene);
  // The very time shown, since an exponent is divided by it, and `timed` may tidy its last bit.
  if (!map.has_history()) timed.time = Number(map.playback.time());
  const Plan plan(timed);
  const std::string scene = to_toml(plan);
  SCOPED_TRACE(scene);
  // The window keeps one more channel for a volume's opacity, or to fade the chaos.
  const Field whole = driver.values();
  ASSERT_EQ(whole.channels, plan.channels() + (map.plan().kernel.map != plan.kernel.map ? 1 : 0));
  Field shown(whole.size, plan.channels());
  for (const Cell cell : cells_of(whole.size))
    std::copy_n(whole.at(cell), shown.channels, shown.at(cell));
  fmt::print("Comparing {} {}, {}x{}, at t = {} on {}\n", map.scene().model->name,
             map.scene().map->name, shown.size.columns, shown.size.rows, map.playback.time(),
             map.shown()->engine);
  write_file("scene.toml", scene);
  std::filesystem::remove("map.npy");
  const Outcome outcome = run_swingmap("render scene.toml -o map.npy");
  ASSERT_EQ(outcome.status, 0) << outcome.output;
  const std::string npy = read_file("map.npy", 1 << 28).substr(128);
  Field rendered = shown;
  ASSERT_EQ(npy.size(), rendered.values.size() * sizeof(double));
  std::memcpy(rendered.values.data(), npy.data(), npy.size());
  double widest = 0;
  for (std::size_t i = 0; i < shown.values.size(); ++i) {
    if (std::isfinite(shown.values[i]))
      widest = wider(widest, std::abs(shown.values[i] - rendered.values[i]));
  }
  EXPECT_TRUE(same_numbers(rendered, shown)) << "they differ by up to " << widest;
}

/// Four bouts of use, the same ones at each call. What each leaves in the window must be what
/// `render` gives.
Holdings use_at_random(Driver& driver, long actions) {
  const Preferences preferences = driver.session.preferences;
  Holdings held{};
  int minimisings = 0;
  for (unsigned bout = 1; bout <= 4; ++bout) {
    Monkey monkey(driver, bout);
    for (long action = 0; action < actions / 4; ++action) monkey.act();
    for (int more = 0; monkey.has_mixed_engines || !finish_picture(driver); ++more) {
      if (more == 200) throw std::runtime_error("random use left no picture to compare");
      monkey.act();
    }
    expect_the_numbers_of_render(driver);
    minimisings += monkey.minimisings;
    driver.session.preferences = preferences;
    held = come_to_rest(driver);
    fmt::print("After bout {}: {:.1f} MB of heap, {} GL objects and {} programs\n", bout,
               held.megabytes, held.gl_objects, held.programs);
  }
  EXPECT_TRUE(minimisings > 0 || must_do_without("openbox"));
  return held;
}

/// SWINGMAP_ACTIONS=10000 makes it a long run.
TEST(RandomUse, EndsWithNoErrorNoGrowthAndTheNumbersOfRender) {
  const ScratchHome home;
  std::optional<WindowManager> manager;
  if (!must_do_without("openbox")) manager.emplace();
  const char* const asked = std::getenv("SWINGMAP_ACTIONS");
  const long actions = parse_whole(asked != nullptr ? asked : "300", 100, 1'000'000);
  Driver driver(scene_of("time=1 size=40x40"), {1024, 640});
  come_to_rest(driver);
  // The first round compiles kernels and fills caches, so growth is judged over a repeat of it.
  const Holdings warm = use_at_random(driver, actions);
  Holdings again = warm;
  const auto excess_of_a_repeat = [&] {
    const Holdings before = std::exchange(again, use_at_random(driver, actions));
    // Timing makes a repeat differ a little, so it may meet a few new shaders. llvmpipe keeps about
    // 2.5 MB for each, and the heap otherwise wanders by about 5 MB.
    const auto new_programs = static_cast<double>(std::max(0L, again.programs - before.programs));
    return again.megabytes - (before.megabytes + 10 + 3 * new_programs);
  };
  // A leak grows in every round, whereas an unusually long shader is paid for once.
  const double excess = excess_of_a_repeat();
  EXPECT_LT(excess < 0 ? excess : excess_of_a_repeat(), 0);
  // The threads of the map, snapshots, estimates and exports each open engines when first needed.
  constexpr int objects_a_thread = 9;
  EXPECT_LE(again.gl_objects, warm.gl_objects + 3 * objects_a_thread);
  if (!manager)
    GTEST_SKIP() << "Minimising went untried: it needs Openbox, which conda-forge lacks.";
}

}  // namespace
}  // namespace swingmap::testing
