#pragma once

#include <filesystem>
#include "core/output/movie/storyboard.hpp"

namespace swingmap {

/// All that an export needs, apart from the window.
struct ExportOrder {
  std::vector<Scene> scenes;
  Stepping stepping;  ///< The window's, which a picture of another shape might not choose.
  long frames = 0;    ///< 0 for a poster.
  std::string extension;
  bool follows_detail = false;
  MovieTiming timing = {};

  [[nodiscard]] std::vector<Scene> stepped() const;
  /// It follows from the job, so that the same export finds it again.
  [[nodiscard]] std::string work_name() const;
  /// The movie of these scenes, ready to shoot.
  [[nodiscard]] Storyboard board_of(std::vector<Scene> keyframes, long count,
                                    const Progress& progress,
                                    const std::filesystem::path& work = {}) const;
  bool operator==(const ExportOrder&) const = default;
};

}  // namespace swingmap
