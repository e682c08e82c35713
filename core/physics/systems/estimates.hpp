#pragma once

#include "core/physics/systems/system.hpp"

namespace swingmap {

// What samples of a typed system's energy and rates say of it.

/// Whether its energy changes with time, by damping or drive.
bool gains_or_loses_energy(const System& system, const Constants& constants);

/// How much the energy differs among the start, the same at rest, and some poses like it.
double energy_scale_of(const System& system, const Constants& constants, const double* start);

/// Whether negating its speeds makes it retrace its path.
bool reverses_in_time(const System& system, const Constants& constants);

/// They rule nothing out unless the system is up to three arms that keep their
/// energy. Poses are tried every 45°; a peak that those miss by a little only makes small turns
/// round worse.
Bounds sampled_bounds_of(const System& system, const Constants& constants, const double* start);

/// Finds how fast a typed system moves, by following it roughly for a few swings. It goes by the
/// largest eigenvalue of the rates' Jacobian, and by the fastest turning of any sine's angle.
class FrequencyEstimator {
 public:
  /// The system must outlive it.
  explicit FrequencyEstimator(const System& system);

  /// In 1/s, the rate that is not exceeded for this share of the time. It is always finite.
  [[nodiscard]] double rate(const Constants& constants, const double* start, double share) const;

 private:
  const System& system_;
  /// Of the state, the time, the constants and a nudge: the slopes, the nudge's, and that turning.
  Function function_;
};

}  // namespace swingmap
