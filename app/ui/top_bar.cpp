#include "app/session/gallery.hpp"
#include "app/ui/panels.hpp"
#include "app/ui/stand_ins.hpp"

namespace swingmap::ui {
namespace {

bool bar_tool(Icon icon, const char* name, const char* tooltip, bool enabled = true) {
  ImGui::SameLine();
  return icon_button(icon, name, tooltip, enabled);
}

void file_tools(Session& session, Controls& controls) {
  ImGui::SameLine(0, em());
  if (button("Open…", "A scene, or a picture that swingmap saved (Ctrl+O)"))
    controls.chooser.open(FileChooser::Purpose::open, session);
  if (bar_tool(Icon::camera, "snapshot", "Save a picture of the map (S)"))
    session.snapshots.save_map(session.map);
  if (bar_tool(Icon::undo, "undo", "Undo (Ctrl+Z)", session.history.can_undo()))
    session.undo(false);
  if (bar_tool(Icon::redo, "redo", "Redo (Ctrl+Shift+Z)", session.history.can_redo()))
    session.undo(true);
}

void view_tools(Session& session) {
  Navigator& navigator = session.map.navigator;
  const auto zoom = [&](double factor) {
    if (session.map.scene().volume) return steer_volume(session.map, {0, 0}, std::sqrt(factor));
    navigator.remember();
    session.notices.say(navigator.zoom(factor, {0.5, 0.5}));
  };
  if (icon_button(Icon::back, "back", "Back to the last place (Backspace)",
                  navigator.can_go_back()))
    session.map.travel(false);
  if (bar_tool(Icon::forward, "forward", "Forward (Shift+Backspace)", navigator.can_go_forward()))
    session.map.travel(true);
  if (session.map.scene().model->is_drawn()) return;
  if (bar_tool(Icon::home, "home", "The whole map (H)")) {
    navigator.remember();
    navigator.home();
  }
  if (bar_tool(Icon::plus, "zoom in", "Zoom in (+)")) zoom(2);
  if (bar_tool(Icon::minus, "zoom out", "Zoom out (−)")) zoom(0.5);
  ImGui::SameLine();
  if (button("Measure…",
             "Sections, bifurcations, orbits, exponents and shares, or a fit to your own pendulum",
             0, session.dock() == Session::Dock::instruments))
    session.show_instruments();
  if (!has_miniatures(*session.map.scene().model)) return;
  ImGui::SameLine();
  if (button(session.map.shows_miniatures() ? "Back to colours###miniatures"
                                            : "Show the pendulums###miniatures",
             "Make the cells large enough to see the pendulum in each (M)", 9.4F * em()))
    session.toggle_miniatures(miniature_size * em());
}

void settings_menu(Preferences& preferences) {
  checkbox("Light theme", preferences.light_theme,
           "Dark text on light panels, as suits a projector");
  text("Text size", ink::dim);
  for (const int percent : {75, 100, 125, 150, 200}) {
    if (percent > 75) ImGui::SameLine();
    if (button(fmt::format("{}%", percent).c_str(),
               "The size of everything, as far as the window has room", 0,
               preferences.interface_percent == percent))
      preferences.interface_percent = percent;
  }
}

}  // namespace

void draw_top_bar(Session& session, Controls& controls, Rect rect) {
  begin_fixed("top bar", rect);
  ImGui::SetCursorPosY(std::round((rect.size().y - ImGui::GetFrameHeight()) / 2));
  ImGui::AlignTextToFramePadding();
  text("swingmap", ink::accent);
  file_tools(session, controls);
  ImGui::SameLine(side_panel_width * em());
  view_tools(session);

  const float right = ImGui::GetContentRegionMax().x - std::round(3.8F * em());
  const Scene& scene = session.map.scene();
  if (!scene.title.empty() && !has_left_its_exhibit(scene)) {
    ImGui::SameLine(0, em());
    WindowCanvas canvas;
    canvas.clip({rect.min, {right - 0.5F * em(), rect.max.y}});
    text(scene.title, ink::dim);
    canvas.unclip();
  }
  ImGui::SameLine(right);
  if (icon_button(Icon::settings, "settings", "Theme and text size")) ImGui::OpenPopup("settings");
  ImGui::SameLine();
  if (button("?", "Help (F1)", icon_width())) controls.help_open = true;
  ImGui::SetNextWindowPos(to_imgui(rect.max - Point(0.5F * em(), 0)), ImGuiCond_Always, {1, 0});
  if (ImGui::BeginPopup("settings")) {
    settings_menu(session.preferences);
    ImGui::EndPopup();
  }
  ImGui::End();
}

}  // namespace swingmap::ui
