#pragma once

#include <Eigen/Core>

#include "core/base/table.hpp"
#include "core/compute/fitting/recording_order.hpp"

namespace swingmap {

inline constexpr std::size_t fewest_fitted_rows = 10;

/// The first joint's places, when the pivot was not recorded and has to be fitted. They are in the
/// file's unit, with x to the right and y up.
struct Circle {
  Eigen::MatrixX2d points;
  Eigen::RowVector2d pivot;
  double radius;    ///< A first guess, which is also the unit of the fit's distances.
  bool is_shallow;  ///< Its arc is so short that the radius hardly shows.
  std::optional<double> known_radius = {};
};

/// One trial, from the first row that is wanted to its end.
struct Recording {
  /// Of so many of its rows; those to `fitted_end` are to be fitted. Its times start again from 0.
  [[nodiscard]] Recording part(std::size_t first, std::size_t fitted_end, std::size_t end) const;
  /// The standard deviation of the variable that moves most, over the fitted rows, in its unit.
  [[nodiscard]] double spread() const;

  std::vector<std::size_t> variables;  ///< Their places in the state.
  std::vector<double> times;           ///< Rising from 0.
  /// A row for each time, and a column for each variable; or for x and y of each joint.
  Eigen::MatrixXd values;
  std::size_t fitted_rows = 0;  ///< Those after these only test the prediction.
  double first_time = 0;        ///< By the recording's own clock.
  bool has_joints = false;
  bool has_radians = false;  ///< The unit of its angles is known, and they have been converted.
  double metres = 0;         ///< In the joints' unit, if that may be a length.
  std::optional<Circle> circle;
  Units units;  ///< In which the fit measures its errors and unknowns.
};

/// How a file was understood, in whole sentences.
struct Remarks {
  std::vector<std::string> findings;
  std::vector<std::string> doubts;
};

/// Its numbers are in SI units as far as their units are known. Its angles or joints still need a
/// Convention. Throws InputError.
Recording recording_in(const NumberTable& given, const Model& model, const RecordingOrder& order,
                       Remarks& remarks);

}  // namespace swingmap
