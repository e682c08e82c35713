#include <fmt/format.h>

#include "app/ui/panels.hpp"
#include "core/output/formats/scene_file.hpp"

namespace swingmap::ui {
namespace {

void scene_rows(Session& session) {
  const float third = share_of_line(3);
  if (button("Save###scene", "Save the scene as a TOML file (Ctrl+S)", third))
    session.snapshots.save_scene(session.map);
  ImGui::SameLine();
  if (button("Copy", "Copy the scene as text (Ctrl+C)", third)) copy_scene(session);
  ImGui::SameLine();
  if (button("Paste", "Go to the scene on the clipboard (Ctrl+V)", third)) paste_scene(session);
  row("Open");
  const auto path = field("open", "", "The path of a scene or a PNG or TIFF that swingmap wrote",
                          "a path, or drop a file");
  if (path && !path->empty()) {
    session.open_from([&] { return load_scene(session.snapshots.folder() / *path); });
  }
}

}  // namespace

void copy_scene(Session& session) {
  ImGui::SetClipboardText(scene_text(session.map).c_str());
  session.notices.say("The scene is on the clipboard.");
}

void paste_scene(Session& session) {
  const char* const pasted = ImGui::GetClipboardText();
  session.open_from([&] { return parse_scene(pasted != nullptr ? pasted : "", "the clipboard"); });
}

void draw_save_tab(Session& session, Controls& controls) {
  heading("Picture");
  setting_checkbox(session.map, "With axes and key", "show-axes");
  if (button("Save the map as PNG",
             "As the window shows it. It carries its scene: open it to come back here (S)", -1,
             true))
    session.snapshots.save_map(session.map);
  if (button("Poster or movie…", "A picture of any size, or a movie of time, a zoom or a sweep (X)",
             -1))
    session.studio.open(session.map);
  const float half = share_of_line(2);
  if (button("Whole window", "A PNG of everything on screen (Shift+S)", half))
    controls.window_snapshot_wanted = true;
  ImGui::SameLine();
  if (button("Numbers (.npy)", "Every cell's values, for NumPy, with the scene beside them",
             half)) {
    session.snapshots.save_numbers();
  }
  heading("Scene");
  scene_rows(session);
  heading("Settings");
  Preferences& preferences = session.preferences;
  row("Folder");
  if (const auto typed = field("folder", preferences.snapshot_folder,
                               "Where files are saved. Nothing is ever overwritten.",
                               session.snapshots.folder().string())) {
    preferences.snapshot_folder = *typed;
  }
  constexpr std::array<int, 5> percents{75, 100, 125, 150, 200};
  std::vector<Choice> sizes;
  sizes.reserve(percents.size());
  for (const int percent : percents) sizes.push_back({fmt::format("{}%", percent), ""});
  row("Text size");
  if (const auto chosen =
          combo("text size", fmt::format("{}%", preferences.interface_percent), sizes,
                "The size of the whole interface, as far as the window has room")) {
    preferences.interface_percent = percents.at(*chosen);
  }
  if (session.snapshots.last_saved().empty()) return;
  heading("Last saved");
  paragraph(session.snapshots.last_saved().string());
}

}  // namespace swingmap::ui
