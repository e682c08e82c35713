#include "app/ui/shortcuts.hpp"

#include <GLFW/glfw3.h>

namespace swingmap::ui {
namespace {

Keystroke typed(char character) { return {0, 0, static_cast<unsigned>(character)}; }
Keystroke key(int code, int modifiers = 0) { return {code, modifiers, 0}; }
Keystroke control(int code) { return key(code, GLFW_MOD_CONTROL); }

void pan(Target& target, int which) {
  constexpr std::array<glm::dvec2, 4> directions{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  Navigator& navigator = target.session.map.navigator;
  if (navigator.scene().volume)
    return steer_volume(target.session.map, -0.15 * directions.at(which), 1);
  target.view.begin_gesture(navigator);
  navigator.pan(directions.at(which) * std::round(navigator.area().y / 8));
}

void zoom(Target& target, int which) {
  Navigator& navigator = target.session.map.navigator;
  if (navigator.scene().volume)
    return steer_volume(target.session.map, {0, 0}, which == 0 ? 0.8 : 1.25);
  target.view.begin_gesture(navigator);
  target.session.notices.say(navigator.zoom(which == 0 ? 0.5 : 2, {0.5, 0.5}));
}

void travel(Target& target, int which) {
  Navigator& navigator = target.session.map.navigator;
  if (which < 2) return navigator.back();
  navigator.forward();
}

void go_home(Target& target, int /*which*/) {
  target.session.map.navigator.remember();
  target.session.map.navigator.home();
}

/// Space stops whatever is moving, so that one key always quiets the window.
void play_or_pause(Target& target, int /*which*/) {
  Session& session = target.session;
  if (!session.is_playing()) return session.map.playback.play();
  session.pilot.stop();
  for (Playback* clock : {&session.map.playback, &session.launch.clock, &session.pins.clock})
    clock->pause();
}

void toggle_autopilot(Target& target, int /*which*/) {
  Pilot& pilot = target.session.pilot;
  pilot.is_diving() ? pilot.stop() : pilot.dive(target.session.map);
}

void change_speed(Target& target, int which) {
  double& speed = target.session.map.playback.speed;
  speed = std::clamp<double>(speed * (which == 0 ? 0.5 : 2), Playback::least_speed,
                             Playback::most_speed);
}

void launch_middle(Target& target, int /*which*/) {
  const Plan& plan = target.session.map.plan();
  const int side = plan.scene.volume.value_or(0);
  target.session.launch_cell(
      plan, {plan.size().columns / 2, side > 0 ? side / 2 * (side + 1) : plan.size().rows / 2});
}

void compare(Target& target, int /*which*/) {
  Session& session = target.session;
  if (session.map.scene().pins.empty())
    return session.notices.say("Nothing is pinned yet. Ctrl-click the map to pin a pendulum.");
  session.map.holds_source = false;
  session.launch.close();
  session.pins.show(session.map);
}

void save(Target& target, int which) {
  if (which == 0) return target.session.snapshots.save_map(target.session.map);
  target.controls.window_snapshot_wanted = true;
}

void close_something(Target& target, int /*which*/) {
  if (std::exchange(target.controls.help_open, false) ||
      std::exchange(target.session.studio.is_open, false) ||
      std::exchange(target.session.pins.is_open, false))
    return;
  target.session.pilot.stop();
  target.session.launch.close();
  target.session.notices.shown.clear();
}

}  // namespace

std::span<const Shortcut> all_shortcuts() {
  static const std::vector<Shortcut> shortcuts{
      {"Arrows",
       "Pan",
       {key(GLFW_KEY_LEFT), key(GLFW_KEY_RIGHT), key(GLFW_KEY_UP), key(GLFW_KEY_DOWN)},
       pan},
      {"+  −", "Zoom", {typed('-'), typed('+'), typed('=')}, zoom},
      {"Backspace",
       "Back; with Shift, forward",
       {key(GLFW_KEY_BACKSPACE), key(GLFW_KEY_LEFT, GLFW_MOD_ALT),
        key(GLFW_KEY_BACKSPACE, GLFW_MOD_SHIFT), key(GLFW_KEY_RIGHT, GLFW_MOD_ALT)},
       travel},
      {"H", "Home: the whole plane", {typed('h'), key(GLFW_KEY_HOME)}, go_home},
      {"Space", "Play or pause", {typed(' ')}, play_or_pause},
      {",  .",
       "One step back or on",
       {typed(','), typed('.')},
       [](Target& t, int which) {
         if (which == 0 && t.session.map.has_history()) return;
         t.session.map.playback.step(2 * which - 1, t.session.map.plan().dt.value());
       }},
      {"[  ]", "Slower, faster", {typed('['), typed(']')}, change_speed},
      {"R", "Restart", {typed('r')}, [](Target& t, int) { t.session.map.playback.restart(); }},
      {"E", "Extend the timeline", {typed('e')}, [](Target& t, int) { t.session.map.extend(); }},
      {"D",
       "Run until detail appears",
       {typed('d')},
       [](Target& t, int) { t.session.pilot.run_until_detail(t.session.map); }},
      {"A", "Autopilot: dive along an edge", {typed('a')}, toggle_autopilot},
      {"M",
       "Show the pendulums",
       {typed('m')},
       [](Target& t, int) { t.session.toggle_miniatures(miniature_size * em()); }},
      {"L",
       "Lock the grid",
       {typed('l')},
       [](Target& t, int) {
         t.session.map.navigator.set_locked(!t.session.map.navigator.is_locked());
       }},
      {"P",
       "Next palette",
       {typed('p'), typed('P')},
       [](Target& t, int which) { t.session.next_palette(1 - 2 * which); }},
      {"Enter", "Launch the middle pendulum", {key(GLFW_KEY_ENTER)}, launch_middle},
      {"I",
       "Find islands",
       {typed('i')},
       [](Target& t, int) { t.session.islands.search(t.session.map); }},
      {"C", "Compare the pins", {typed('c')}, compare},
      {"S", "Save the map; with Shift, the window", {typed('s'), typed('S')}, save},
      {"X",
       "Export a poster or movie",
       {typed('x')},
       [](Target& t, int) { t.session.studio.open(t.session.map); }},
      {"K",
       "Set a movie's keyframe here",
       {typed('k')},
       [](Target& t, int) { t.session.studio.add_keyframe(t.session.map); }},
      {"Ctrl+S",
       "Save the scene",
       {control(GLFW_KEY_S)},
       [](Target& t, int) { t.session.snapshots.save_scene(t.session.map); }},
      {"Ctrl+C, V",
       "Copy or paste the scene",
       {control(GLFW_KEY_C), control(GLFW_KEY_V)},
       [](Target& t, int which) { (which == 0 ? copy_scene : paste_scene)(t.session); }},
      {"F1",
       "This help",
       {key(GLFW_KEY_F1), typed('?')},
       [](Target& t, int) { t.controls.help_open = !t.controls.help_open; }},
      {"Esc", "Close what is on top", {key(GLFW_KEY_ESCAPE)}, close_something},
      {"Ctrl+Q",
       "Quit",
       {control(GLFW_KEY_Q)},
       [](Target& t, int) { t.controls.quit_wanted = true; }},
  };
  return shortcuts;
}

void run_shortcut(Target target, Keystroke stroke) {
  // Command stands for Control on a Mac.
  if (stroke.modifiers == GLFW_MOD_SUPER) stroke.modifiers = GLFW_MOD_CONTROL;
  for (const Shortcut& shortcut : all_shortcuts()) {
    const auto found = std::find(shortcut.strokes.begin(), shortcut.strokes.end(), stroke);
    if (found != shortcut.strokes.end())
      shortcut.action(target, static_cast<int>(found - shortcut.strokes.begin()));
  }
}

}  // namespace swingmap::ui
