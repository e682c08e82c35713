#pragma once

#include "core/base/progress.hpp"
#include "core/compute/laps/return_maps.hpp"

namespace swingmap {

/// What a few hundred pendulums tell of a view of the survival map. It depends on the view alone,
/// and not on its cells or its time.
struct Sounding {
  /// The time by which the shore has all but stopped moving, or the work has grown too great.
  double depth = 0;
  std::vector<double> times;               ///< Of those that were chaotic by then, in order.
  std::size_t regular = 0;                 ///< How many were not.
  std::shared_ptr<const ReturnMaps> maps;  ///< Null if there is no Gate.

  /// The colour range for a picture of the view at some time.
  [[nodiscard]] std::array<double, 2> range_at(double time) const;
};

/// Slow, but the last few are kept. `progress` only goes by guesses.
std::shared_ptr<const Sounding> sounding_of(const Plan& plan,
                                            const Progress& progress = ignore_progress);

/// A start's fresh record.
LapRecord lap_record(const Gate& gate, const Values& start);
/// The value of a plan's map for a record that has reached `time`.
double lap_value(const Plan& plan, const LapRecord& record, double time);

}  // namespace swingmap
