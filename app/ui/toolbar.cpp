#include "app/ui/panels.hpp"
#include "app/ui/volume_view.hpp"

namespace swingmap::ui {
namespace {

void view_tools(Session& session) {
  Navigator& navigator = session.map.navigator;
  if (button(session.map.shows_miniatures() ? "Back to colours###miniatures"
                                            : "Show the pendulums###miniatures",
             "Make the cells large enough to see the pendulum in each (M)", 9.2F * em(), true)) {
    session.toggle_miniatures(miniature_size * em());
  }
  const auto tool = [](Icon icon, const char* name, const char* tooltip, bool enabled = true) {
    ImGui::SameLine();
    return icon_button(icon, name, tooltip, enabled);
  };
  const auto zoom = [&](double factor) {
    if (session.map.scene().volume) return steer_volume(session.map, {0, 0}, std::sqrt(factor));
    navigator.remember();
    session.notices.say(navigator.zoom(factor, {0.5, 0.5}));
  };
  if (tool(Icon::back, "back", "Back (Backspace)", navigator.can_go_back())) navigator.back();
  if (tool(Icon::forward, "forward", "Forward (Shift+Backspace)", navigator.can_go_forward()))
    navigator.forward();
  if (tool(Icon::home, "home", "The whole plane (H)")) {
    navigator.remember();
    navigator.home();
  }
  if (tool(Icon::plus, "zoom in", "Zoom in (+)")) zoom(2);
  if (tool(Icon::minus, "zoom out", "Zoom out (−)")) zoom(0.5);
  ImGui::SameLine();
}

}  // namespace

void draw_toolbar(Session& session, Rect map) {
  ImGui::SetNextWindowPos(to_imgui(map.at({1, 0}) + Point(-0.6F, 0.5F) * em()), ImGuiCond_Always,
                          {1, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_imgui(glm::round(Point(0.25F) * em())));
  ImGui::Begin("toolbar", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, to_imgui(glm::round(Point(0.2F) * em())));
  if (session.map.scene().model->layout != Layout::chain) view_tools(session);
  if (icon_button(Icon::camera, "snapshot", "Save the map as a PNG (S)"))
    session.snapshots.save_map(session.map);
  ImGui::PopStyleVar();
  ImGui::End();
}

}  // namespace swingmap::ui
