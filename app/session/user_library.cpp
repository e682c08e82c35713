#include "app/session/user_library.hpp"

#include <fmt/format.h>
#include <set>
#include "core/base/files.hpp"
#include "core/output/formats/scene_file.hpp"

namespace swingmap {
namespace {

namespace fs = std::filesystem;

/// In a bookmark's file name: the resolution is its own, and not the window's choice.
constexpr std::string_view fixed_mark = "-fixed";

}  // namespace

UserLibrary::UserLibrary(Memory& memory) : memory_(memory) {
  std::error_code missing;
  std::set<fs::path, std::greater<>> files;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(memory_.config() / "bookmarks", missing)) {
    if (entry.path().extension() == ".toml" &&
        !entry.path().filename().string().starts_with("unreadable-"))
      files.insert(entry.path());
  }
  for (const fs::path& file : files) {
    memory_.read(file, [&](const std::string& text) {
      bookmarks_.push_back({file, parse_scene(text, file.string()),
                            file.stem().string().find(fixed_mark) == std::string::npos});
    });
  }
  load_palettes();
}

void UserLibrary::add_bookmark(Scene scene, const std::string& name, bool is_automatic) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  const std::string file =
      fmt::format("{}{}.toml", now / std::chrono::milliseconds(1), is_automatic ? "" : fixed_mark);
  scene.title = name;
  keep_bookmark(
      {unused_path(memory_.config() / "bookmarks" / file), std::move(scene), is_automatic});
}

void UserLibrary::keep_bookmark(const Bookmark& bookmark) {
  bookmarks_.insert(
      std::ranges::lower_bound(bookmarks_, bookmark.file, std::greater(), &Bookmark::file),
      bookmark);
  memory_.write(bookmark.file, to_toml(bookmark.scene));
}

void UserLibrary::rename_bookmark(std::size_t index, const std::string& name) {
  Bookmark& bookmark = bookmarks_.at(index);
  bookmark.scene.title = name;
  memory_.write(bookmark.file, to_toml(bookmark.scene));
}

void UserLibrary::remove_bookmark(const fs::path& file) {
  std::erase_if(bookmarks_, [&](const Bookmark& bookmark) { return bookmark.file == file; });
  std::error_code failed;
  fs::create_directories(file.parent_path() / "removed", failed);
  fs::rename(file, unused_path(file.parent_path() / "removed" / file.filename()), failed);
}

// Each change starts from the file, since another window may have changed it too.
void UserLibrary::load_palettes() {
  const fs::path file = memory_.config() / "palettes.toml";
  memory_.read(file, [&](const std::string& text) {
    palettes_ = parse_scene(text, file.string()).palettes;
  });
}

void UserLibrary::save_palettes() {
  Scene holder;
  holder.palettes = palettes_;
  memory_.write(memory_.config() / "palettes.toml", to_toml(holder));
}

void UserLibrary::keep_palette(const Palette& palette) {
  load_palettes();
  std::erase_if(palettes_, [&](const Palette& kept) { return kept.name == palette.name; });
  palettes_.push_back(palette);
  std::ranges::sort(palettes_, {}, &Palette::name);
  save_palettes();
}

void UserLibrary::remove_palette(const std::string& name) {
  load_palettes();
  std::erase_if(palettes_, [&](const Palette& kept) { return kept.name == name; });
  save_palettes();
}

}  // namespace swingmap
