#pragma once

#include <compare>
#include <vector>

namespace swingmap {

/// The sizes of a motion, in which its errors, nudges and distances are measured. They are powers
/// of ten, so that they seldom change with the view, and a change of SI prefix changes no result.
struct Units {
  std::vector<double> state;  ///< Empty if all are 1, as for the built-in models.
  double time = 1;            ///< It is 1 unless the motion is far faster or slower than that.
  /// In seconds. A force that jumps back and forth faster than this is followed only on average.
  double chatter = 0;
  /// A symmetry could trap a nudge that is the same in every watched variable.
  bool skews_nudge = false;

  [[nodiscard]] double of(std::size_t i) const { return i < state.size() ? state[i] : 1; }
  /// The simulated seconds to show in a second: 1, unless there would be nothing to see.
  [[nodiscard]] double playing() const { return time > 0.005 && time < 500 ? 1 : time; }
  /// So long a run is about thirty natural times.
  [[nodiscard]] double short_run() const { return 10 * time; }

  // NOLINTNEXTLINE(modernize-use-nullptr): no pointer here
  auto operator<=>(const Units&) const = default;
};

/// The one that goes into `size` from `least` to ten times `least`.
double power_of_ten(double size, double least);

}  // namespace swingmap
