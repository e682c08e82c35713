#include "tests/support/driver.hpp"

#include <GLFW/glfw3.h>

#include <thread>

#include "core/base/error.hpp"
#include "tests/support/scenes.hpp"

namespace swingmap::testing {

/// This only ends a hang: under TSan, an honest wait can take over a minute.
constexpr double patience_seconds = 300;

WindowManager::WindowManager()
    : process_(
          run_shell("openbox --sm-disable --startup 'touch managed' >/dev/null 2>&1 & echo $!; "
                    "for i in $(seq 200); do [ -e managed ] || sleep 0.05; done")
              .output) {}

// GLFW 3.3.8 aborts if the root window still names a manager that has gone.
WindowManager::~WindowManager() {
  run_shell("kill -KILL " + trimmed(process_) + "; xprop -root -remove _NET_SUPPORTING_WM_CHECK");
}

Driver::Driver(const Scene& scene, glm::ivec2 size)
    : explorer(size.x > 0 ? std::optional(size) : std::nullopt) {
  glfwSetWindowPos(explorer.window().handle(), 0, 0);
  glfwFocusWindow(explorer.window().handle());
  session.open(scene, false);
  send(move_to({5, 5}));
  settle();
}

void Driver::until(const std::function<bool()>& done) {
  // The test may have changed the session directly, which wakes nothing.
  bool owes_frame = true;
  for (const Stopwatch waited; !done(); owes_frame = false) {
    if (waited.seconds() > patience_seconds) {
      const LiveMap& map = session.map;
      throw Failure(
          "the window never reached the expected state: {} cells across, t = {}, {} settled; {}",
          map.navigator.resolution(), map.playback.time(), map.is_settled() ? "" : "not",
          map.error());
    }
    if (owes_frame || explorer.wait(0.02)) explorer.frame();
  }
}

void Driver::settle() {
  until([&] {
    const bool busy =
        !session.map.is_settled() || session.snapshots.is_busy() || session.launch.is_busy() ||
        session.pins.is_busy() || session.islands.is_busy() || session.thumbnails.is_busy() ||
        explorer.is_gliding() || session.checkup.is_busy() || session.editor.is_busy() ||
        session.instruments.is_busy() || session.slice_orbits.is_busy() ||
        session.shores.is_busy() || session.zoom_clock.is_busy() || session.depth.is_easing();
    if (busy) return false;
    const bool wants_frame = explorer.wait(0.05);
    if (wants_frame) explorer.frame();
    return !wants_frame || session.is_playing();
  });
}

Field Driver::values() {
  LiveMap& map = session.map;
  const bool was_complete = map.shown()->is_complete();
  map.readback.values = true;
  // Cells that took shortcuts are computed again.
  const auto has_come = [&] {
    return map.shown()->values && (map.shown()->is_complete() || !was_complete);
  };
  const Stopwatch waited;
  for (map.request(); !has_come(); map.update(0)) {
    if (waited.seconds() > patience_seconds) throw Failure("the map's values never came");
    if (!map.error().empty()) throw Failure("the map has no values: {}", map.error());
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return *map.shown()->values;
}

void Driver::send(const std::string& arguments) {
  const Outcome outcome = run_shell("xdotool " + arguments);
  if (outcome.status != 0) throw Failure("xdotool failed: {}", outcome.output);
  for (int quiet_frames = 0; quiet_frames < 3;) {
    explorer.window().wait(0.02);
    explorer.frame();
    quiet_frames = explorer.window().input().had_events ? 0 : quiet_frames + 1;
  }
}

std::string Driver::move_to(Point point) {
  return fmt::format("mousemove {:.0f} {:.0f} ", point.x, point.y);
}

void Driver::click(const std::string& landmark) {
  if (!ui::landmarks().contains(landmark)) throw Failure("the window has shown no {}", landmark);
  send(move_to(ui::landmarks().at(landmark).middle()) + "click 1");
}

void Driver::drag(Point from, Point to) {
  send(move_to(from) + "mousedown 1 " + move_to((from + to) / 2.0F));
  send(move_to(to));
  send("mouseup 1");
}

void Driver::type_into(const std::string& landmark, const std::string& text) {
  click(landmark);
  send(fmt::format("type -- '{}'", text));
  send("key Return");
}

Rect Driver::map_rect() { return ui::landmarks().at("map area"); }

}  // namespace swingmap::testing
