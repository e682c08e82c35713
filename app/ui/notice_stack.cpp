#include <imgui_internal.h>

#include "app/ui/panels.hpp"

namespace swingmap::ui {

void draw_notices(Session& session, Rect map) {
  std::vector<Notice>& shown = session.notices.shown;
  const std::string& stopped = session.map.error();
  const bool saving = session.snapshots.is_busy();
  if (shown.empty() && stopped.empty() && !saving) return;
  ImGui::SetNextWindowPos(to_imgui(map.min + Point(4.2F, 2.9F) * em()));
  ImGui::Begin("notices", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  ImGui::PushTextWrapPos(std::min(38 * em(), map.size().x - 14 * em()));
  if (!stopped.empty()) text(stopped, ink::error);
  for (const Notice& notice : shown) text(notice.text, notice.is_error ? ink::error : ink::text);
  ImGui::PopTextWrapPos();
  if (saving) {
    ImGui::ProgressBar(static_cast<float>(session.snapshots.progress()), {12 * em(), 0}, "Saving");
    ImGui::SameLine();
    if (button("Cancel", "Stop; no file is left behind")) session.snapshots.cancel();
  }
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) shown.clear();
  ImGui::End();
}

}  // namespace swingmap::ui
