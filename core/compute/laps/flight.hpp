#pragma once

#include <span>

#include "core/compute/laps/gate.hpp"

namespace swingmap {

/// A pendulum of the survival map that goes by return maps where it can, and else by steps.
struct LapRecord {
  enum class Status : std::uint8_t { fresh, on_gate, in_flight, chaotic, lost };
  /// No level of return maps is as high as this.
  static constexpr std::uint8_t any_level = 100;

  Phase phase;
  double sum = 0;   ///< See survival_limit().
  double time = 0;  ///< Its own; once it is chaotic, the map's value.
  double step = 0;  ///< The length of its next attempt, while it is in flight.
  float flown = 0;  ///< The seconds for which it has been stepped.
  Status status = Status::fresh;
  /// Its next leap must be of a lower level than this. At 0 it is in its last lap.
  std::uint8_t ceiling = any_level;

  [[nodiscard]] bool is_due(double goal) const { return status < Status::chaotic && time < goal; }
};

/// The tolerances of a pendulum's steps. Most are stepped only for a lap or two as they leave an
/// island, and so can be stepped roughly.
struct FlightCare {
  double first;  ///< For its first few laps,
  double later;  ///< and for any more.
};

/// Puts fresh records on the gate, if a short step forward or back does that, or else in flight.
/// Others are stepped until they are next on it, or are decided, or have passed the time `pause`.
/// Pausing changes no result. Returns the steps taken.
double fly(const Gate& gate, std::span<LapRecord* const> records, double pause, FlightCare care);

}  // namespace swingmap
