#pragma once

#include "app/session/memory.hpp"

namespace swingmap {

/// The user's own bookmarks and palettes, which are scene files in the configuration folder.
class UserLibrary {
 public:
  struct Bookmark {
    std::filesystem::path file;
    Scene scene;  ///< Its title is the bookmark's name.
    bool is_automatic = true;
  };

  explicit UserLibrary(Memory& memory);

  /// The latest first.
  [[nodiscard]] const std::vector<Bookmark>& bookmarks() const { return bookmarks_; }
  void add_bookmark(Scene scene, const std::string& name, bool is_automatic);
  void rename_bookmark(std::size_t index, const std::string& name);
  void keep_bookmark(const Bookmark& bookmark);
  /// Its file goes into a folder of removed ones.
  void remove_bookmark(const std::filesystem::path& file);

  [[nodiscard]] const std::vector<Palette>& palettes() const { return palettes_; }
  /// It replaces one of the same name.
  void keep_palette(const Palette& palette);
  void remove_palette(const std::string& name);

 private:
  void load_palettes();
  void save_palettes();

  Memory& memory_;
  std::vector<Bookmark> bookmarks_;
  std::vector<Palette> palettes_;
};

}  // namespace swingmap
