#pragma once

#include <string>
#include <vector>

#include "core/scene/settings.hpp"

namespace swingmap::cli {

/// What the user typed, before it is checked.
struct Request {
  std::string scene_file;
  std::vector<Given> settings;
  std::vector<Given> variables;
  std::string output;
  std::string samples = "500";
  std::string near;
  std::string max_period = "20";
  bool until_detail = false;
  bool quiet = false;

  /// The scene file, or the default scene, with the options applied. --until-detail makes it slow.
  [[nodiscard]] Scene scene() const;
  [[nodiscard]] bool names(std::string_view setting) const;
};

// A file each. They throw InputError, Failure or Cancelled.
void explore(const Request& request);
void render(const Request& request);
void trace(const Request& request);
void islands(const Request& request);
void info(const Request& request);

}  // namespace swingmap::cli
