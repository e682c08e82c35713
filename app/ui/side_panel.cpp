#include "app/ui/panels.hpp"

namespace swingmap::ui {

void draw_side_panel(Session& session, Controls& controls, Rect rect) {
  begin_fixed("panel", rect);
  ImGui::SetCursorPosY(0);
  const std::string_view wanted = std::exchange(controls.wanted_tab, {});
  const auto tab = [&](const char* name, const auto& draw) {
    const bool open =
        ImGui::BeginTabItem(name, nullptr, wanted == name ? ImGuiTabItemFlags_SetSelected : 0);
    describe(std::string("tab/") + name, "");
    if (!open) return;
    ImGui::BeginChild(name);
    draw();
    ImGui::EndChild();
    ImGui::EndTabItem();
  };
  if (ImGui::BeginTabBar("tabs")) {
    const Model& model = *session.map.scene().model;
    const Layout layout = model.layout;
    if (layout == Layout::pendulum && (model.has.arms || model.angles.size() == 2))
      tab("Islands", [&] { draw_islands_tab(session); });
    if (layout != Layout::chain) tab("Map", [&] { draw_map_tab(session, controls); });
    tab("Physics", [&] { draw_physics_tab(session); });
    tab("Gallery", [&] { draw_gallery_tab(session, controls); });
    tab("Save", [&] { draw_save_tab(session, controls); });
    ImGui::EndTabBar();
  }
  ImGui::End();
}

void draw_dock(Session& session, Controls& controls, Rect rect) {
  begin_fixed("dock", rect);
  landmarks()["dock"] = rect;
  if (!controls.full_screen) ImGui::SetCursorPosY(0);
  const Session::Dock dock = session.dock();
  ImGui::BeginChild(static_cast<ImGuiID>(dock) + 1);
  if (dock == Session::Dock::launch) draw_launch_panel(session, controls);
  if (dock == Session::Dock::compare) draw_compare_panel(session, controls);
  if (dock == Session::Dock::exporter) draw_export_panel(session, controls);
  if (dock == Session::Dock::equations) draw_equations_panel(session);
  if (dock == Session::Dock::instruments) draw_instruments_panel(session, controls);
  ImGui::EndChild();
  ImGui::End();
}

}  // namespace swingmap::ui
