#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "core/base/text.hpp"

namespace swingmap {

enum class MapKind { state, flip, lyapunov, divergence, energy_error, horizon, winding, energy };

inline constexpr EnumNames<MapKind, 8> map_names{
    "map",
    {"state", "flip", "lyapunov", "divergence", "energy-error", "horizon", "winding", "energy"}};

/// The differences in angle, in radians, at which a twin has parted and a run is no longer trusted.
inline constexpr double parting_gap = 1;
inline constexpr double trust_gap = 0.1;

struct MapFacts {
  std::string_view title;
  std::string_view quantity;  ///< For the key and the hover read-out.
  std::string_view unit;
  /// What +inf means. Maps that have it wait for an event and then retire the pendulum.
  std::string_view never;
  bool symmetric;  ///< Mirror-image starts give the same or the mirrored value.
  std::string_view help;

  [[nodiscard]] constexpr bool has_event() const { return !never.empty(); }
};

inline constexpr std::array<MapFacts, 8> map_facts{{
    {"Angles", "angles", "rad", "", true, "Each pendulum is coloured by its angles now"},
    {"First flip", "first flip", "s", "no flip", true,
     "The time at which an arm first passes over the top"},
    {"Lyapunov exponent", "Lyapunov exponent", "1/s", "", true,
     "How fast a tiny nudge grows: near 0 on islands of stability, high in chaos"},
    // The twin is nudged the same way on both sides of the mirror.
    {"Divergence", "time to part", "s", "together", false,
     "The time until a slightly nudged twin differs by 1 rad"},
    {"Energy error", "energy error", "", "", true,
     "The integrator's drift in energy, as a share of the pendulum's energy scale"},
    {"Horizon", "trusted for", "s", "trusted", true,
     "How long the pixel can be trusted: the time until a run at half the step differs by 0.1 rad"},
    {"Winding", "net turns", "", "", true,
     "How many times each arm has gone over the top, anticlockwise less clockwise. With damping, "
     "it shows where pendulums end up"},
    {"Energy", "energy", "J", "", true,
     "Each cell's energy, with half of that in each spring that it shares"},
}};

constexpr const MapFacts& facts_of(MapKind map) {
  return map_facts.at(static_cast<std::size_t>(map));
}

/// How many numbers an engine keeps for each pendulum; map_rules.hpp says what they are.
constexpr std::size_t record_size(MapKind map, std::size_t state_size, std::size_t angles) {
  if (map == MapKind::state || map == MapKind::energy) return state_size;
  if (map == MapKind::winding) return state_size + angles;
  const bool two_states = map != MapKind::flip && map != MapKind::energy_error;
  return (two_states ? 2 : 1) * state_size + 1;
}

}  // namespace swingmap
