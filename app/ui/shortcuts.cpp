#include "app/ui/shortcuts.hpp"

#include <GLFW/glfw3.h>

namespace swingmap::ui {
namespace {

Keystroke typed(char character) { return {0, 0, static_cast<unsigned>(character)}; }
Keystroke key(int code, int modifiers = 0) { return {code, modifiers, 0}; }
Keystroke control(int code) { return key(code, GLFW_MOD_CONTROL); }

Keystroke shifted(Keystroke stroke) { return key(stroke.key, stroke.modifiers | GLFW_MOD_SHIFT); }

void pan(Target& target, int which) {
  constexpr std::array<glm::dvec2, 4> directions{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  Navigator& navigator = target.session.map.navigator;
  if (navigator.scene().volume || navigator.scene().model->layout == Layout::mesh)
    return steer_volume(target.session.map, -0.15 * directions.at(which), 1);
  target.view.begin_gesture(navigator);
  navigator.pan(directions.at(which) * std::round(navigator.area().y / 8));
}

void zoom(Target& target, int which) {
  Navigator& navigator = target.session.map.navigator;
  if (navigator.scene().volume || navigator.scene().model->layout == Layout::mesh)
    return steer_volume(target.session.map, {0, 0}, which == 0 ? 0.8 : 1.25);
  target.view.begin_gesture(navigator);
  target.session.notices.say(navigator.zoom(which == 0 ? 0.5 : 2, {0.5, 0.5}));
}

void travel(Target& target, int which) { target.session.map.travel(which >= 2); }

void go_home(Target& target, int /*which*/) {
  target.session.map.navigator.remember();
  target.session.map.navigator.home();
}

void play_or_pause(Target& target, int /*which*/) {
  Session& session = target.session;
  if (!session.pilot.is_diving()) return session.focused_clock().toggle();
  session.pilot.stop();
  session.map.playback.pause();
}

void toggle_autopilot(Target& target, int /*which*/) {
  Pilot& pilot = target.session.pilot;
  pilot.is_diving() ? pilot.stop() : pilot.dive(target.session.map);
}

void change_speed(Target& target, int which) {
  double& speed = target.session.focused_clock().speed;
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
  session.compare();
}

void save(Target& target, int which) {
  if (which == 0) return target.session.snapshots.save_map(target.session.map);
  target.controls.window_snapshot_wanted = true;
}

void save_scene(Target& target, int which) {
  if (which == 0) return target.session.snapshots.save_scene(target.session.map);
  target.controls.chooser.open(FileChooser::Purpose::save, target.session);
}

void close_something(Target& target, int /*which*/) {
  Session& session = target.session;
  if (close_popup() || std::exchange(target.controls.help_open, false) ||
      std::exchange(target.controls.full_screen, false) ||
      std::exchange(session.exporter.is_open, false))
    return;
  if (session.launch.is_open()) return session.launch.close();
  if (std::exchange(session.pins.is_open, false) || std::exchange(session.editor.is_open, false))
    return;
  target.session.pilot.stop();
  target.session.notices.shown.clear();
}

std::vector<Shortcut> keys_for_the_map() {
  return {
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
      {"R", "Restart", {typed('r')}, [](Target& t, int) { t.session.focused_clock().restart(); }},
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
  };
}

std::vector<Shortcut> keys_for_the_rest() {
  return {
      {"Enter", "Launch the middle pendulum", {key(GLFW_KEY_ENTER)}, launch_middle},
      {"I",
       "Find islands",
       {typed('i')},
       [](Target& t, int) {
         t.session.islands.search(t.session.map);
         t.controls.wanted_tab = "Islands";
       }},
      {"C", "Compare the pins", {typed('c')}, compare},
      {"S", "Save the map; with Shift, the window", {typed('s'), typed('S')}, save},
      {"X",
       "Export a poster or movie",
       {typed('x')},
       [](Target& t, int) { t.session.exporter.open(t.session.map); }},
      {"K",
       "Set a movie's keyframe here",
       {typed('k')},
       [](Target& t, int) { t.session.exporter.add_keyframe(t.session.map); }},
      {"B",
       "Bookmark this view",
       {typed('b')},
       [](Target& t, int) { add_bookmark(t.session, ""); }},
      {"Ctrl+O",
       "Open a file",
       {control(GLFW_KEY_O)},
       [](Target& t, int) { t.controls.chooser.open(FileChooser::Purpose::open, t.session); }},
      {"Ctrl+S",
       "Save the scene; with Shift, save as",
       {control(GLFW_KEY_S), shifted(control(GLFW_KEY_S))},
       save_scene},
      {"Ctrl+Z",
       "Undo; with Shift, redo",
       {control(GLFW_KEY_Z), shifted(control(GLFW_KEY_Z)), control(GLFW_KEY_Y)},
       [](Target& t, int which) { t.session.undo(which > 0); }},
      {"F11",
       "Full screen",
       {key(GLFW_KEY_F11)},
       [](Target& t, int) { t.controls.full_screen = !t.controls.full_screen; }},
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
}

}  // namespace

std::span<const Shortcut> all_shortcuts() {
  static const std::vector<Shortcut> shortcuts = [] {
    std::vector<Shortcut> all = keys_for_the_map();
    std::ranges::copy(keys_for_the_rest(), std::back_inserter(all));
    return all;
  }();
  return shortcuts;
}

void run_shortcut(Target target, Keystroke stroke) {
  // Command stands for Control on a Mac.
  if ((stroke.modifiers & ~GLFW_MOD_SHIFT) == GLFW_MOD_SUPER)
    stroke.modifiers ^= GLFW_MOD_SUPER | GLFW_MOD_CONTROL;
  if (target.controls.chooser.is_open() && stroke.key != GLFW_KEY_ESCAPE &&
      stroke != control(GLFW_KEY_Q))
    return;
  for (const Shortcut& shortcut : all_shortcuts()) {
    const auto found = std::find(shortcut.strokes.begin(), shortcut.strokes.end(), stroke);
    if (found != shortcut.strokes.end())
      shortcut.action(target, static_cast<int>(found - shortcut.strokes.begin()));
  }
}

}  // namespace swingmap::ui
