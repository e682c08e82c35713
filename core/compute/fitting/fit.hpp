#pragma once

#include "core/base/progress.hpp"
#include "core/compute/fitting/recording.hpp"

namespace swingmap {

struct Fit {
  struct Estimate {
    std::size_t variable;
    double value;
    double error;  ///< One standard error; +inf if the data can't tell it apart from others.
  };
  std::vector<Estimate> estimates;  ///< The free parameters, and then the start.
  std::vector<double> rms;          ///< For each recorded variable.
  std::size_t pieces = 1;           ///< More than one if no single run follows the recording.
  std::size_t rows = 0;             ///< So many were used, from the first.
};

/// Fits short pieces, and then ever longer ones for as long as they follow the recording. That
/// must have been calibrated. Throws InputError if even the short ones blow up.
Fit fit_to(const Recording& recording, const Scene& guess, const std::vector<std::size_t>& free,
           const Progress& progress);

}  // namespace swingmap
