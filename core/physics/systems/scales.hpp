#pragma once

#include "core/physics/systems/system.hpp"

namespace swingmap {

/// Finds how fast and how far a typed system moves, by following it roughly for a few swings.
/// Nothing in it depends on the units that the system is written in.
class ScaleFinder {
 public:
  /// The system must outlive it.
  explicit ScaleFinder(const System& system);

  /// In 1/s, the rate that is not exceeded for this share of the time; 0 if nothing sets one. It
  /// goes by the largest eigenvalue of the rates' Jacobian, and the fastest turning of any sine.
  [[nodiscard]] double rate(const Constants& constants, const double* start, double share) const {
    return follow(constants, start, share).rate;
  }

  /// See ModelAbilities::units.
  [[nodiscard]] Units units(std::span<const Values> starts, double seconds) const;

 private:
  struct Trial {
    double rate = 0;
    State sizes;  ///< The largest of each variable; if it runs away, only for the first few steps.
  };

  [[nodiscard]] Trial follow(const Constants& constants, const double* start, double share) const;
  [[nodiscard]] bool traps_equal_nudge(const Constants& constants, const Units& units, double rate,
                                       double sign) const;

  const System& system_;
  /// Of the state, the time, the constants and a nudge: the slopes, the nudge's, and that turning.
  Function function_;
};

}  // namespace swingmap
