#pragma once

#include "core/compute/fitting/recording.hpp"

namespace swingmap {

/// One way to understand the angles or joints of a recording.
struct Convention {
  bool in_degrees = false;
  /// What an arm that hangs down reads, in radians. For joints it is 0 if y points up, and π if y
  /// points down; x points to the right in both.
  double zero = 0;
  bool is_relative = false;  ///< Each angle is from the arm above.

  /// With continuous angles, in radians from straight down.
  [[nodiscard]] Recording applied_to(Recording recording, const Model& model) const;
  /// The size of its angles as they were written, for each radian.
  [[nodiscard]] double scale() const { return in_degrees ? 180 / pi : 1; }
  /// A point of Recording::circle as the file would give it.
  [[nodiscard]] Eigen::RowVector2d in_file(const Eigen::RowVector2d& point) const;

  /// Such as "the angles are in degrees, …".
  [[nodiscard]] std::string text(const Recording& recording) const;
  /// The options that would choose this one and not the other.
  [[nodiscard]] std::string options_against(const Convention& other) const;

  bool operator==(const Convention&) const = default;
};

/// Those that the file and the user leave open. The usual one comes first. Throws InputError.
std::vector<Convention> conventions_for(const Recording& recording, const RecordingOrder& order,
                                        const Model& model);

/// Takes the first arm's angles from another pivot of Recording::circle.
void move_pivot(Recording& recording, const Eigen::RowVector2d& pivot);

}  // namespace swingmap
