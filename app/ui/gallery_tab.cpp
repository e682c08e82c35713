#include "app/session/gallery.hpp"
#include "app/ui/panels.hpp"

namespace swingmap::ui {

void draw_gallery_tab(Session& session, Controls& controls) {
  std::string_view group;
  for (const Exhibit& exhibit : gallery()) {
    const Scene& scene = exhibit.scene;
    if (std::exchange(group, exhibit.group) != exhibit.group) heading(group);
    const bool is_current = scene.title == session.map.scene().title;
    const Point corner = from_imgui(ImGui::GetCursorScreenPos());
    const Point size = glm::round(Point(6, 4) * em());
    const bool clicked = list_entry("gallery/" + scene.title, is_current ? "" : scene.notes,
                                    {0, size.y}, is_current);
    if (ImGui::IsItemVisible()) {
      controls.pictures.draw(
          session.thumbnails.of("gallery " + scene.title, [&scene] { return scene; }),
          {corner, corner + size});
      const float width = rest_of_line() - size.x - 0.6F * em();
      const float height = ImGui::CalcTextSize(scene.title.c_str(), nullptr, false, width).y;
      ImGui::GetWindowDrawList()->AddText(
          nullptr, 0,
          to_imgui(glm::round(corner + Point(size.x + 0.6F * em(), (size.y - height) / 2))),
          ImGui::GetColorU32(ImGuiCol_Text), scene.title.c_str(), nullptr, width);
    }
    if (is_current) paragraph(scene.notes);
    // A scene at time 0 is one to watch unfold.
    if (clicked) session.open(scene, scene.time.value() == 0);
  }
}

}  // namespace swingmap::ui
