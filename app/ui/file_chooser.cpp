#include "app/ui/file_chooser.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>
#include "app/ui/panels.hpp"
#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/table.hpp"
#include "core/output/formats/palette_file.hpp"
#include "core/output/formats/scene_file.hpp"

namespace swingmap::ui {
namespace {

namespace fs = std::filesystem;

constexpr std::array<const char*, 3> chooser_titles{
    "Open a scene, or a picture that swingmap saved###chooser",
    "Save as a scene (.toml) or a picture (.png)###chooser",
    "Import a palette (.gpl or .map)###chooser"};

std::vector<ColourStop> colours_in(const fs::path& path) {
  try {
    return load_palette(path).stops;
  } catch (const InputError&) {
    return {};  // Opening it says why.
  }
}

void draw_folder(WindowCanvas& canvas, Rect box) {
  canvas.fill({box.at({0.25F, 0.2F}), box.at({0.48F, 0.35F})}, ink::accent.faded(0.8F));
  canvas.fill({box.at({0.25F, 0.3F}), box.at({0.75F, 0.85F})}, ink::accent.faded(0.55F));
}

/// Its end is kept, since that is where saved files differ.
std::string fitted_name(const Canvas& canvas, std::string name, float width) {
  if (canvas.width_of(name) <= width) return name;
  while (!name.empty() && (canvas.width_of("…" + name) > width || (name.front() & 0xc0) == 0x80))
    name.erase(0, 1);
  return "…" + name;
}

}  // namespace

FileChooser::Entry FileChooser::entry_for(const fs::path& path) {
  std::error_code missing;
  return {path, fs::is_directory(path, missing),
          fmt::format("{} {}", path.string(),
                      fs::last_write_time(path, missing).time_since_epoch().count())};
}

void FileChooser::open(Purpose purpose, const Session& session) {
  purpose_ = purpose;
  is_open_ = is_new_ = true;
  name =
      purpose == Purpose::save ? session.snapshots.stamped_path(".toml").filename().string() : "";
  go_to(folder_.empty() ? session.snapshots.folder() : folder_);
}

void FileChooser::go_to(const fs::path& folder) {
  folder_ = (folder / "").lexically_normal();
  shows_recent_ = false;
  may_replace_.clear();
  entries_.clear();
  std::error_code unreadable;
  for (fs::directory_iterator next(folder_, unreadable); next != fs::directory_iterator();
       next.increment(unreadable)) {
    Entry entry = entry_for(next->path());
    const bool suits =
        (purpose_ == Purpose::import_palette ? is_palette_name : is_scene_name)(entry.path) ||
        (purpose_ == Purpose::open &&
         (extension_of(entry.path) == ".obj" || is_table_name(entry.path)));
    if (suits && purpose_ == Purpose::import_palette) entry.colours = colours_in(entry.path);
    if ((entry.is_folder || suits) && !entry.path.filename().string().starts_with('.'))
      entries_.push_back(entry);
  }
  problem = unreadable ? fmt::format("This folder can't be read: {}.", unreadable.message()) : "";
  std::ranges::sort(entries_, {}, [](const Entry& entry) {
    return std::pair(!entry.is_folder, lower_case(entry.path.string()));
  });
}

void FileChooser::save(Session& session, fs::path path) {
  if (!path.has_extension()) path += ".toml";
  const bool is_picture = extension_of(path) == ".png";
  if (!is_picture && extension_of(path) != ".toml")
    throw InputError(
        "End the name with .toml for a scene, or .png for a picture. Other formats are under "
        "Export.");
  std::error_code missing;
  if (fs::exists(path, missing) && std::exchange(may_replace_, path) != path)
    throw InputError("{} is there already. Save again to replace it.", path.filename().string());
  // A path that can't be written is found now, while it can still be mended.
  { const OutputFile trial(path); }
  is_picture ? session.snapshots.save_map(session.map, path)
             : session.snapshots.save_scene(session.map, path);
}

void FileChooser::accept(Session& session) {
  std::string typed = trimmed(name);
  if (typed.empty()) return;
  // File managers copy a path in quotes.
  if (typed.size() > 2 && typed.front() == typed.back() &&
      (typed.front() == '"' || typed.front() == '\''))
    typed = typed.substr(1, typed.size() - 2);
  const fs::path path = typed == "~" || typed.starts_with("~/")
                            ? home_folder() / ("." + typed.substr(1))
                            : folder_ / typed;
  if (entry_for(path).is_folder) {
    name.clear();
    return go_to(path);
  }
  try {
    purpose_ == Purpose::save ? save(session, path) : session.open_file(path);
    problem.clear();
    close();
  } catch (const std::runtime_error& error) {
    problem = error.what();
  }
}

void FileChooser::draw_places(const Session& session) {
  if (button("Up", "The folder that holds this one"))
    go_to(shows_recent_ ? folder_ : folder_ / "..");
  ImGui::SameLine();
  if (button("Home", "Your home folder")) go_to(home_folder() / ".");
  ImGui::SameLine();
  if (button("Saved", "The folder that swingmap saves to")) go_to(session.snapshots.folder());
  ImGui::SameLine();
  if (purpose_ == Purpose::open &&
      button("Recent", "What you last opened or saved", 0, shows_recent_)) {
    shows_recent_ = true;
    problem.clear();
    entries_.clear();
    std::error_code missing;
    for (const std::string& file : session.preferences.recent_files) {
      if (fs::exists(file, missing)) entries_.push_back(entry_for(file));
    }
  }
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  text(shows_recent_ ? "" : fitted_name(WindowCanvas(), folder_.string(), rest_of_line()),
       ink::dim);
}

void FileChooser::draw_entries(Session& session, Pictures& pictures) {
  const int columns = std::max(1, static_cast<int>(rest_of_line() / (9.5F * em())));
  const float width = share_of_line(columns);
  std::optional<Entry> clicked;
  for (int i = 0; const Entry& entry : entries_) {
    if (i++ % columns != 0) ImGui::SameLine();
    ImGui::PushID(i);
    if (ImGui::Selectable(
            "", folder_ / name == entry.path,
            ImGuiSelectableFlags_DontClosePopups | ImGuiSelectableFlags_AllowDoubleClick,
            {width, 0.6F * width + 1.5F * em()}))
      clicked = entry;
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) continue;
    const Rect card = last_item().inset(0.35F * em());
    const Rect box{card.min, card.max - Point(0, 1.2F * em())};
    WindowCanvas canvas;
    std::string tooltip = entry.path.string();
    if (entry.is_folder) {
      draw_folder(canvas, box);
    } else if (purpose_ == Purpose::import_palette) {
      entry.colours.empty() ? pictures.draw({nullptr, true}, box)
                            : draw_swatch(box, {"", "", entry.colours}, true);
    } else {
      const auto thumbnail =
          session.thumbnails.of(entry.key, [path = entry.path] { return load_scene(path); });
      pictures.draw(thumbnail, box);
      if (!thumbnail.problem.empty()) tooltip = thumbnail.problem;
    }
    canvas.label(card.at({0.5F, 1}), {0.5F, 1},
                 fitted_name(canvas, entry.path.filename().string(), card.size().x), ink::text);
    describe("file/" + entry.path.filename().string(), tooltip);
  }
  if (entries_.empty())
    paragraph(shows_recent_ ? "Nothing has been opened or saved yet."
                            : "This folder has no such files.");
  if (!clicked) return;
  // A folder opens at the first click, so the second of a double click would land in it.
  const bool is_second = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  if (clicked->is_folder && !is_second) go_to(clicked->path);
  const bool was_chosen = folder_ / name == clicked->path;
  if (clicked->is_folder || (is_second && !was_chosen)) return;
  problem.clear();
  name = (shows_recent_ ? clicked->path : clicked->path.filename()).string();
  if (is_second) accept(session);
}

void FileChooser::draw_foot(Session& session) {
  if (is_new_) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-11 * em());
  const bool entered = ImGui::InputTextWithHint("##name", "A name, or a whole path", &name,
                                                ImGuiInputTextFlags_EnterReturnsTrue);
  if (ImGui::IsItemEdited()) problem.clear();
  describe("chooser/name", "");
  // The field keeps the keys, so that a mistyped name can be mended at once.
  if (entered) ImGui::SetKeyboardFocusHere(-1);
  ImGui::SameLine();
  const float half = share_of_line(2);
  if (button(purpose_ == Purpose::save ? "Save###accept" : "Open###accept", "", half, true) ||
      entered)
    accept(session);
  ImGui::SameLine();
  if (button("Cancel###chooser", "", half) || is_escape_down()) close();
  paragraph(problem, ink::error);
}

void FileChooser::draw(Session& session, Pictures& pictures) {
  const char* const title = chooser_titles.at(static_cast<std::size_t>(purpose_));
  if (is_new_) ImGui::OpenPopup(title);
  const Point screen = from_imgui(ImGui::GetIO().DisplaySize);
  ImGui::SetNextWindowPos(to_imgui(screen / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize(to_imgui(glm::min(Point(52, 36) * em(), screen - 2 * em())));
  if (!ImGui::BeginPopupModal(
          title, nullptr,
          ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar))
    return close();
  draw_places(session);
  ImGui::BeginChild("entries", {0, -4.4F * em()}, true);
  draw_entries(session, pictures);
  ImGui::EndChild();
  draw_foot(session);
  is_new_ = false;
  if (!is_open_) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace swingmap::ui
