#include "app/ui/panels.hpp"
#include "core/base/embedded.hpp"
#include "core/output/formats/scene_file.hpp"

namespace swingmap::ui {

void draw_gallery_tab(Session& session) {
  static const std::vector<Scene> gallery = [] {
    std::vector<Scene> scenes;
    for (const EmbeddedFile& file : embedded_scenes())
      scenes.push_back(parse_scene(file.bytes, std::string(file.name)));
    return scenes;
  }();
  const Scene& current = session.map.scene();
  heading("Places to start");
  ImGui::BeginChild("scenes", {0, current.notes.empty() ? 0 : -7.5F * em()});
  for (const Scene& scene : gallery) {
    const bool is_current = scene.title == current.title;
    const bool clicked = ImGui::Selectable(scene.title.c_str(), is_current);
    describe("gallery/" + scene.title, scene.notes);
    // A scene at time 0 is one to watch unfold.
    if (clicked) session.open(scene, scene.time.value() == 0);
  }
  ImGui::EndChild();
  if (current.notes.empty()) return;
  ImGui::Separator();
  paragraph(current.title, ink::accent);
  paragraph(current.notes);
}

}  // namespace swingmap::ui
