#pragma once

#include "app/session/session.hpp"
#include "app/ui/pictures.hpp"

namespace swingmap::ui {

/// A dialog for choosing a file, with thumbnails and recent files.
class FileChooser {
 public:
  enum class Purpose { open, save, import_palette };

  void open(Purpose purpose, const Session& session);
  void close() { is_open_ = false; }
  [[nodiscard]] bool is_open() const { return is_open_; }
  void draw(Session& session, Pictures& pictures);

  /// What has been typed, and what is wrong with it.
  std::string name;
  std::string problem;

 private:
  struct Entry {
    std::filesystem::path path;
    bool is_folder;
    std::string key;                       ///< It changes when the file does.
    std::vector<ColourStop> colours = {};  ///< Of a palette that can be read.
  };

  static Entry entry_for(const std::filesystem::path& path);
  void go_to(const std::filesystem::path& folder);
  void accept(Session& session);
  void save(Session& session, std::filesystem::path path);
  void draw_places(const Session& session);
  void draw_entries(Session& session, Pictures& pictures);
  void draw_foot(Session& session);

  Purpose purpose_ = Purpose::open;
  bool is_open_ = false;
  bool is_new_ = false;
  bool shows_recent_ = false;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::filesystem::path may_replace_;
};

}  // namespace swingmap::ui
