#pragma once

#include <Eigen/Core>

#include "core/base/table.hpp"
#include "core/compute/fitting/recording_order.hpp"

namespace swingmap {

/// One trial, from the first row that is wanted to its end.
struct Recording {
  std::vector<std::size_t> variables;  ///< Their places in the state.
  std::vector<double> times;           ///< Rising from 0.
  Eigen::MatrixXd values;              ///< A row for each time, and a column for each variable.
  std::size_t fitted_rows = 0;         ///< Those after these only test the prediction.
  double first_time = 0;               ///< By the recording's own clock.
  bool from_joints = false;
  std::optional<AngleUnit> unit;      ///< If it is known.
  std::vector<std::string> readings;  ///< How the file was understood, in whole sentences.
  std::vector<std::string> doubts;
};

/// Its angles are still as they were written; see calibrate(). Throws InputError.
Recording recording_in(const NumberTable& table, const Model& model, const RecordingOrder& order);

}  // namespace swingmap
