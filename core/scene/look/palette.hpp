#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/scene/look/oklab.hpp"

namespace swingmap {

struct ColourStop {
  Rgba colour;
  float at;  ///< 0 to 1.

  bool operator==(const ColourStop&) const = default;
};

/// Colours for a number from 0 to 1, and for a pair of angles.
struct Palette {
  std::string name;
  std::string help;
  std::vector<ColourStop> stops;
  /// Periodic in both angles. Without one, the stops are closed into a ring.
  Oklab (*torus)(float theta1, float theta2) = nullptr;
  /// Its range is 1 to 10,000 √(l/g) on a log scale, so that its four bands are the decades.
  bool classic_bands = false;

  [[nodiscard]] Oklab along(float share) const;
  [[nodiscard]] Oklab at_angles(float theta1, float theta2) const;
  bool operator==(const Palette&) const = default;
};

std::span<const Palette> built_in_palettes();

inline constexpr std::size_t most_stops = 256;
inline constexpr const char* own_palette_help = "Your own, or a scene's";
/// Reads stops such as "#ff8800" or "#ff8800 30%"; those with no place are spread evenly.
std::vector<ColourStop> parse_stops(std::span<const std::string> texts);
std::vector<std::string> stop_texts(std::span<const ColourStop> stops);

}  // namespace swingmap
