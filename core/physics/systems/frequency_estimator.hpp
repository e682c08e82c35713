#pragma once

#include "core/physics/systems/system.hpp"

namespace swingmap {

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
