#pragma once

#include "core/compute/fitting/recording.hpp"

namespace swingmap {

/// What the rows about one row say of the motion there.
struct LocalMotion {
  State state;               ///< What was not recorded is as in `values`.
  Eigen::RowVectorXd bends;  ///< The second derivative of each recorded variable.
  double scatter;            ///< The RMS distance of those rows from the curve.
};
/// From a cubic through the rows within `reach` seconds, or at least seven of them.
LocalMotion motion_at(const Recording& recording, std::size_t row, const Model& model,
                      const Values& values, double reach);

/// Whether it matters at what time the motion starts.
bool is_driven(const Scene& scene);

struct RowRange {
  std::size_t first;
  std::size_t end;
  bool operator==(const RowRange&) const = default;
};

/// Where a fit starts from, found by comparing the recorded accelerations with the model's.
struct FirstGuess {
  Scene scene;
  double factor = 1;  ///< By which the free lengths have been scaled.
  double reach = 0;   ///< For motion_at(), to smooth out the noise.
  double piece = 0;   ///< For fit_to().
  double clock = 0;   ///< The drive's own time at the first row.
  double misfit =
      never;  ///< From 0 where the two are the same, to about 1 where they are unrelated.
  /// The rows over which they agree best, and the share of all the motion that this explains.
  RowRange agreeing{};
  double explained = -never;
};

/// A Convention must have been applied to the recording.
FirstGuess first_guess(const Recording& recording, const Scene& given,
                       std::span<const std::size_t> free);

}  // namespace swingmap
