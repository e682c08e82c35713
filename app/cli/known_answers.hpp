#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/compute/engines/engine.hpp"
#include "core/scene/scene.hpp"

namespace swingmap::cli {

/// A small map whose values are known without swingmap.
struct KnownAnswer {
  std::string_view name;       ///< Of the map, or "adaptive" for the state with such steps.
  std::string scene;           ///< As a scene file.
  std::vector<double> values;  ///< Of its cells, in order.
  /// The largest errors allowed, in single and in double precision.
  double in_single;
  double in_double;
};

/// At least one for each map.
const std::vector<KnownAnswer>& known_answers();

/// The engine's largest error, as a share of what is allowed. It is empty if the engine declines.
std::optional<double> error_share(const KnownAnswer& known, Engine& engine, bool single);

}  // namespace swingmap::cli
