#pragma once

#include <set>

#include "core/scene/settings.hpp"

namespace swingmap {

/// What a job reads of a scene.
struct Reader {
  std::string where;  ///< Such as "on a trace", for a setting that it does not read.
  std::set<Topic> topics;
  /// Those that it reads in a way of its own, whatever the scene lacks.
  std::set<Topic> own_way = {};
  Bearing reach = Bearing::motion;  ///< The last kind of parameter that counts.

  static std::set<Topic> every_topic();
};

/// Why the setting or variable of this name has no effect on the job, in any of its scenes, in
/// words that follow "does nothing". It is empty if it has one.
std::string why_idle(std::string_view name, std::span<const Scene> scenes, const Reader& reader);

}  // namespace swingmap
