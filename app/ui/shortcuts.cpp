#include <GLFW/glfw3.h>

#include "app/ui/map_view.hpp"
#include "app/ui/panels.hpp"

namespace swingmap::ui {
namespace {

/// Is asked about each shortcut in turn, so that one list runs the keys and fills the help. If one
/// of the strokes was pressed, it gives its place among them.
using Pressed = std::function<std::optional<int>(const char* keys, const char* help,
                                                 std::initializer_list<Keystroke> strokes)>;

/// A character suits any keyboard layout.
Keystroke typed(char character) { return {0, 0, static_cast<unsigned>(character)}; }
Keystroke key(int code, int modifiers = 0) { return {code, modifiers, 0}; }
Keystroke control(int code, int modifiers = 0) { return key(code, GLFW_MOD_CONTROL | modifiers); }

void keys_for_moving(Session& session, MapView& view, const Pressed& pressed) {
  LiveMap& map = session.map;
  Navigator& navigator = map.navigator;
  const bool is_solid = map.scene().volume || map.scene().model->layout == Layout::mesh;
  if (const auto which = pressed(
          "Arrows", "Pan",
          {key(GLFW_KEY_LEFT), key(GLFW_KEY_RIGHT), key(GLFW_KEY_UP), key(GLFW_KEY_DOWN)})) {
    constexpr std::array<glm::dvec2, 4> directions{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    if (is_solid) return steer_volume(map, -0.15 * directions.at(*which), 1);
    view.begin_gesture(navigator);
    navigator.pan(directions.at(*which) * std::round(navigator.area().y / 8));
  }
  if (const auto which = pressed("+  −", "Zoom", {typed('-'), typed('+'), typed('=')})) {
    if (is_solid) return steer_volume(map, {0, 0}, which == 0 ? 0.8 : 1.25);
    view.begin_gesture(navigator);
    session.notices.say(navigator.zoom(which == 0 ? 0.5 : 2, {0.5, 0.5}));
  }
  if (const auto which =
          pressed("Backspace", "Back; with Shift, forward",
                  {key(GLFW_KEY_BACKSPACE), key(GLFW_KEY_LEFT, GLFW_MOD_ALT),
                   key(GLFW_KEY_BACKSPACE, GLFW_MOD_SHIFT), key(GLFW_KEY_RIGHT, GLFW_MOD_ALT)}))
    map.travel(*which >= 2);
  if (pressed("H", "Home: the whole plane", {typed('h'), key(GLFW_KEY_HOME)})) {
    navigator.remember();
    navigator.home();
  }
}

void keys_for_the_map(Session& session, const Pressed& pressed) {
  LiveMap& map = session.map;

  Playback& clock = session.focused_clock();
  if (pressed("Space", "Play or pause", {typed(' ')})) {
    if (!session.is_diving()) return clock.toggle();
    session.stop_steering();
    map.playback.pause();
  }
  if (const auto which = pressed(",  .", "One step back or on", {typed(','), typed('.')})) {
    if (which == 0 && map.has_history()) return;
    map.playback.step(2 * *which - 1, map.plan().dt.value());
  }
  if (const auto which = pressed("[  ]", "Slower, faster", {typed('['), typed(']')}))
    clock.speed = std::clamp<double>(clock.speed * (which == 0 ? 0.5 : 2), Playback::least_speed,
                                     Playback::most_speed);
  if (pressed("R", "Restart", {typed('r')})) clock.restart();
  if (pressed("E", "Extend the timeline", {typed('e')})) map.extend();
  if (pressed("D", "Run until detail appears", {typed('d')})) session.find_detail();
  if (pressed("A", "Autopilot: dive ever deeper", {typed('a')})) session.toggle_autopilot();
  if (pressed("M", "Show the pendulums", {typed('m')}))
    session.toggle_miniatures(miniature_size * em());
  if (pressed("L", "Lock the grid", {typed('l')}))
    map.navigator.set_locked(!map.navigator.is_locked());
  if (const auto which = pressed("P", "Next palette", {typed('p'), typed('P')}))
    session.next_palette(1 - 2 * *which);
}

void close_something(Session& session, Controls& controls) {
  if (close_popup() || std::exchange(controls.help_open, false) ||
      std::exchange(controls.stage_fills, false) || std::exchange(controls.full_screen, false) ||
      std::exchange(session.exporter.is_open, false))
    return;
  if (session.launch.is_open()) return session.launch.close();
  if (std::exchange(session.pins.is_open, false) || std::exchange(session.editor.is_open, false))
    return;
  session.stop_steering();
  session.notices.shown.clear();
}

void keys_for_the_rest(Session& session, Controls& controls, const Pressed& pressed) {
  LiveMap& map = session.map;
  if (pressed("Enter", "Launch the middle pendulum", {key(GLFW_KEY_ENTER)})) {
    const Size size = map.plan().size();
    const int side = map.plan().scene.volume.value_or(0);
    session.launch_cell(map.plan(),
                        {size.columns / 2, side > 0 ? side / 2 * (side + 1) : size.rows / 2});
  }
  if (pressed("I", "Find islands", {typed('i')})) {
    session.islands.search(map, session.history);
    controls.wanted_tab = "Islands";
  }
  if (pressed("C", "Compare the pins", {typed('c')})) {
    if (!map.scene().pins.empty()) return session.compare();
    session.notices.say("Nothing is pinned yet. Ctrl-click the map to pin a pendulum.");
  }
  if (const auto which =
          pressed("S", "Save the map; with Shift, the window", {typed('s'), typed('S')})) {
    if (which == 0) return session.snapshots.save_map(map);
    controls.window_snapshot_wanted = true;
  }
  if (pressed("X", "Export a poster or movie", {typed('x')})) session.exporter.open(map);
  if (pressed("K", "Set a movie's keyframe here", {typed('k')})) session.exporter.add_keyframe(map);
  if (pressed("B", "Bookmark this view", {typed('b')})) add_bookmark(session, "");
  if (pressed("Ctrl+O", "Open a file", {control(GLFW_KEY_O)}))
    controls.chooser.open(FileChooser::Purpose::open, session);
  if (const auto which = pressed("Ctrl+S", "Save the scene; with Shift, save as",
                                 {control(GLFW_KEY_S), control(GLFW_KEY_S, GLFW_MOD_SHIFT)})) {
    if (which == 0) return session.snapshots.save_scene(map);
    controls.chooser.open(FileChooser::Purpose::save, session);
  }
  if (const auto which =
          pressed("Ctrl+Z", "Undo; with Shift, redo",
                  {control(GLFW_KEY_Z), control(GLFW_KEY_Z, GLFW_MOD_SHIFT), control(GLFW_KEY_Y)}))
    session.undo(*which > 0);
  if (pressed("F11", "Full screen", {key(GLFW_KEY_F11)}))
    controls.full_screen = !controls.full_screen;
  if (const auto which = pressed("Ctrl+C, V", "Copy or paste the scene",
                                 {control(GLFW_KEY_C), control(GLFW_KEY_V)}))
    which == 0 ? copy_scene(session) : paste_scene(session);
  if (pressed("F1", "This help", {key(GLFW_KEY_F1), typed('?')}))
    controls.help_open = !controls.help_open;
  if (pressed("Esc", "Close what is on top", {key(GLFW_KEY_ESCAPE)}))
    close_something(session, controls);
  if (pressed("Ctrl+Q", "Quit", {control(GLFW_KEY_Q)})) controls.quit_wanted = true;
}

void all_keys(Session& session, Controls& controls, MapView& view, const Pressed& pressed) {
  keys_for_moving(session, view, pressed);
  keys_for_the_map(session, pressed);
  keys_for_the_rest(session, controls, pressed);
}

void entry(const char* keys, const char* help) {
  ImGui::TableNextColumn();
  text(keys, ink::warning);
  ImGui::TableNextColumn();
  text(help);
}

bool begin_entries(const char* title) {
  heading(title);
  if (!ImGui::BeginTable(title, 4)) return false;
  for (const float width : {6.0F, 16.0F, 6.0F, 16.0F}) {
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, width * em());
  }
  return true;
}

}  // namespace

void draw_help(Session& session, Controls& controls, MapView& view) {
  if (!controls.help_open) return;
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({47.5F * em(), 0});
  ImGui::Begin("How to explore", &controls.help_open,
               ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  paragraph(
      "Every pixel is a double pendulum: one arm hung from another. Its place on the map says "
      "where its two arms started, and its colour says where they are now. Where neighbours move "
      "alike the map stays smooth; where motion is chaotic it dissolves. Smooth specks out in the "
      "chaos are islands of stability.",
      ink::text);
  if (begin_entries("Mouse")) {
    entry("Drag", "Pan");
    entry("Wheel", "Zoom about the cursor");
    entry("Click", "Watch that pendulum");
    entry("Right-drag", "Zoom to a box (or Shift-drag)");
    entry("Ctrl-click", "Pin it for comparison");
    entry("Drop a file", "Open a picture, scene or palette");
    ImGui::EndTable();
  }
  if (begin_entries("Keys")) {
    all_keys(session, controls, view, [](const char* keys, const char* help, auto /*strokes*/) {
      entry(keys, help);
      return std::nullopt;
    });
    ImGui::EndTable();
  }
  ImGui::End();
}

void run_shortcut(Session& session, Controls& controls, MapView& view, Keystroke stroke) {
  // Command stands for Control on a Mac.
  if ((stroke.modifiers & ~GLFW_MOD_SHIFT) == GLFW_MOD_SUPER)
    stroke.modifiers ^= GLFW_MOD_SUPER | GLFW_MOD_CONTROL;
  if (controls.chooser.is_open() && stroke.key != GLFW_KEY_ESCAPE && stroke != control(GLFW_KEY_Q))
    return;
  all_keys(session, controls, view, [&](const char*, const char*, auto strokes) {
    const auto* const found = std::ranges::find(strokes, stroke);
    return found != strokes.end() ? std::optional<int>(found - strokes.begin()) : std::nullopt;
  });
}

}  // namespace swingmap::ui
