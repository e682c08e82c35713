#pragma once

#include "core/base/table.hpp"
#include "core/compute/fitting/recording_order.hpp"
#include "core/compute/studies/study.hpp"
#include "core/output/reports/report.hpp"

namespace swingmap {

struct FitReport : Report {
  Scene scene;  ///< The fitted pendulum, which starts at the first fitted row.
  Study model;  ///< Its run, for as long as the trial.
  Track recorded;
  double rms = 0;              ///< Of the variable that is followed worst.
  double holds_until = never;  ///< When the two first part.
};

/// The parameters that are fitted unless others are named, with commas between.
std::string usual_free_parameters(const Model& model);

/// `free` names parameters, or is "none". Throws InputError.
FitReport fit_report(const NumberTable& table, const RecordingOrder& order, Scene guess,
                     const std::string& free, const Progress& progress);

}  // namespace swingmap
