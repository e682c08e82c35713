#include "app/ui/shortcuts.hpp"

namespace swingmap::ui {
namespace {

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

void draw_help(Controls& controls) {
  if (!controls.help_open) return;
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({47.5F * em(), 0});
  ImGui::Begin("How to explore", &controls.help_open,
               ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  paragraph(
      "Every pixel is a double pendulum: one arm hung from another. Its place on the map says "
      "where its two arms started, and "
      "its colour says where they are now. Where neighbours move alike the map stays smooth; where "
      "motion is chaotic it dissolves. Smooth specks out in the chaos are islands of stability.",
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
    for (const Shortcut& shortcut : all_shortcuts()) entry(shortcut.keys, shortcut.help);
    ImGui::EndTable();
  }
  ImGui::End();
}

}  // namespace swingmap::ui
