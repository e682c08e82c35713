#include "app/ui/panels.hpp"

namespace swingmap::ui {

void draw_side_panel(Session& session, Controls& controls, Rect rect) {
  begin_fixed("panel", rect);
  ImGui::AlignTextToFramePadding();
  text("swingmap", ink::accent);
  ImGui::SameLine();
  text("every pixel is a pendulum", ink::dim);
  ImGui::SameLine(rect.size().x - 2.35F * em());
  if (button("?", "Help (F1)", 1.6F * em())) controls.help_open = true;

  const auto tab = [](const char* name, const auto& draw) {
    const bool open = ImGui::BeginTabItem(name);
    describe(std::string("tab/") + name, "");
    if (!open) return;
    ImGui::BeginChild(name);
    draw();
    ImGui::EndChild();
    ImGui::EndTabItem();
  };
  if (ImGui::BeginTabBar("tabs")) {
    tab("Map", [&] { draw_map_tab(session); });
    tab("Physics", [&] { draw_physics_tab(session); });
    tab("Islands", [&] { draw_islands_tab(session); });
    tab("Gallery", [&] { draw_gallery_tab(session); });
    tab("Save", [&] { draw_save_tab(session, controls); });
    ImGui::EndTabBar();
  }
  ImGui::End();
}

}  // namespace swingmap::ui
