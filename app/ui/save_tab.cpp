#include <imgui.h>
#include <imgui_stdlib.h>
#include "app/ui/panels.hpp"
#include "core/output/draw/ticks.hpp"
#include "core/output/formats/scene_file.hpp"

namespace swingmap::ui {
namespace {

void remove_bookmark(Session& session, std::size_t index) {
  UserLibrary& library = session.library;
  const UserLibrary::Bookmark gone = library.bookmarks()[index];
  session.history.make(
      session.map, [&library, file = gone.file] { library.remove_bookmark(file); },
      [&library, gone] { library.keep_bookmark(gone); });
  session.notices.say("The bookmark is removed. Undo brings it back.");
}

void bookmark_row(Session& session, Controls& controls, std::size_t index) {
  const UserLibrary::Bookmark& bookmark = session.library.bookmarks()[index];
  const std::string name = fmt::format("bookmark/{}", index);
  const bool opens = list_entry(name, "Go there", glm::round(Point(4.5F, 3) * em()));
  if (ImGui::IsItemVisible())
    controls.pictures.draw(
        session.thumbnails.of(bookmark.file.string(), [scene = bookmark.scene] { return scene; }),
        last_item().inset(0.2F * em()));
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-2.1F * em());
  const auto renamed = field(name + "/name", bookmark.scene.title, "Its name");
  ImGui::SameLine();
  const bool removes = icon_button(Icon::cross, (name + "/remove").c_str(), "Remove this bookmark");
  if (opens) {
    Scene scene = bookmark.scene;
    scene.title.clear();
    session.open(scene, false, bookmark.is_automatic);
  }
  if (renamed) session.library.rename_bookmark(index, *renamed);
  if (removes) remove_bookmark(session, index);
}

void bookmark_rows(Session& session, Controls& controls) {
  heading("Bookmarks");
  ImGui::SetNextItemWidth(-4 * em());
  const bool entered =
      ImGui::InputTextWithHint("##bookmark", "Name this view", &controls.bookmark_name,
                               ImGuiInputTextFlags_EnterReturnsTrue);
  describe("bookmark name", "");
  ImGui::SameLine();
  if (button("Add###bookmark", "Keep this view, with its time and physics (B)", -1) || entered)
    add_bookmark(session, trimmed(std::exchange(controls.bookmark_name, {})));
  for (std::size_t i = 0; i < session.library.bookmarks().size(); ++i)
    bookmark_row(session, controls, i);
}

void other_ways(Session& session, Controls& controls) {
  if (!fold("More ways to save", "")) return;
  setting_checkbox(session.map, "Pictures get axes and a key", "show-axes");
  const float half = share_of_line(2);
  if (button("Whole window", "A PNG of everything on screen (Shift+S)", half))
    controls.window_snapshot_wanted = true;
  ImGui::SameLine();
  if (button("Numbers (.npy)", "Every cell's values, for NumPy, with the scene beside them", half))
    session.snapshots.save_numbers();
  if (button("Copy the scene", "As text (Ctrl+C)", half)) copy_scene(session);
  ImGui::SameLine();
  if (button("Paste a scene", "Go to the scene on the clipboard (Ctrl+V)", half))
    paste_scene(session);
  row("Folder");
  if (const auto typed = field("folder", session.preferences.snapshot_folder,
                               "Where files are saved, under names that are not taken",
                               session.snapshots.folder().string()))
    session.preferences.snapshot_folder = *typed;
}

}  // namespace

void add_bookmark(Session& session, const std::string& name) {
  const LiveMap& map = session.map;
  const std::string made_up = fmt::format(
      "Zoom {}× at {:.3g} s", short_number(map.navigator.magnification(), 3), map.playback.time());
  session.library.add_bookmark(map.as_it_stands(), name.empty() ? made_up : name,
                               map.navigator.prefers_automatic());
  session.notices.say("This view is among the bookmarks on the Save tab.");
}

void copy_scene(Session& session) {
  ImGui::SetClipboardText(scene_text(session.map).c_str());
  session.notices.say("The scene is on the clipboard.");
}

void paste_scene(Session& session) {
  const char* const pasted = ImGui::GetClipboardText();
  session.open_from([&] { return parse_scene(pasted != nullptr ? pasted : "", "the clipboard"); });
}

void draw_save_tab(Session& session, Controls& controls) {
  ImGui::Spacing();
  if (button("Save a picture", "A PNG of the map as it is on screen (S)", -1, true))
    session.snapshots.save_map(session.map);
  paragraph("A picture remembers its place. Open it to come back here.");
  const float half = share_of_line(2);
  if (button("Save as…", "The scene or a picture, under a name that you choose (Ctrl+Shift+S)",
             half))
    controls.chooser.open(FileChooser::Purpose::save, session);
  ImGui::SameLine();
  if (button("Poster or movie…", "A picture of any size, or a movie of time, a zoom or a sweep (X)",
             half))
    session.exporter.open(session.map);
  if (button("Web page to share",
             "One small file in which anyone with a browser can play, zoom and tap this view", -1))
    session.snapshots.save_page(session.map);
  other_ways(session, controls);
  bookmark_rows(session, controls);
  if (session.snapshots.last_saved().empty()) return;
  heading("Last saved");
  paragraph(session.snapshots.last_saved().string());
}

}  // namespace swingmap::ui
