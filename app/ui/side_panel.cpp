#include "app/ui/panels.hpp"

namespace swingmap::ui {
namespace {

/// It lies in the dock's left margin.
void draw_divider(Controls& controls, Rect dock) {
  const ImVec2 cursor = ImGui::GetCursorPos();
  ImGui::PushClipRect(to_imgui(dock.min), to_imgui(dock.max), false);
  ImGui::SetCursorScreenPos(to_imgui(dock.min));
  ImGui::InvisibleButton("divider", {cursor.x, dock.size().y - em()});
  describe("divider", "Drag to make this panel wider or narrower");
  const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (is_lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid())
    controls.dock_share = 1 - (mouse_place().x - cursor.x / 2) / dock.max.x;
  WindowCanvas canvas;
  const Point reach(0, 1.5F * em());
  canvas.line(last_item().middle() - reach, last_item().middle() + reach,
              is_lit ? ink::accent : ink::dim, 3 * canvas.hair());
  ImGui::PopClipRect();
  ImGui::SetCursorPos(cursor);
}

}  // namespace

void draw_side_panel(Session& session, Controls& controls, Rect rect) {
  begin_fixed("panel", rect);
  ImGui::SetCursorPosY(0);
  const std::string_view wanted = std::exchange(controls.wanted_tab, {});
  // One that has nothing to offer is greyed, so that the others keep their places.
  const auto tab = [&](const char* name, const auto& draw, const char* instead = nullptr) {
    ImGui::BeginDisabled(instead != nullptr);
    const bool open =
        ImGui::BeginTabItem(name, nullptr, wanted == name ? ImGuiTabItemFlags_SetSelected : 0);
    ImGui::EndDisabled();
    describe(std::string("tab/") + name, "");
    if (!open) return;
    ImGui::BeginChild(name);
    if (instead == nullptr) draw();
    if (instead != nullptr && wanted != instead) controls.wanted_tab = instead;
    ImGui::EndChild();
    ImGui::EndTabItem();
  };
  if (ImGui::BeginTabBar("tabs")) {
    const Model& model = *session.map.scene().model;
    const Layout layout = model.layout;
    const bool has_islands =
        layout == Layout::pendulum && (model.has.arms || model.angles.size() == 2);
    const char* const after_islands = layout == Layout::chain ? "Physics" : "Map";
    tab(
        "Islands", [&] { draw_islands_tab(session); }, has_islands ? nullptr : after_islands);
    tab(
        "Map", [&] { draw_map_tab(session, controls); },
        layout == Layout::chain ? "Physics" : nullptr);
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
  draw_divider(controls, rect);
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
