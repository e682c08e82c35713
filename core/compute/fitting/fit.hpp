#pragma once

#include "core/base/progress.hpp"
#include "core/compute/fitting/shooting.hpp"

namespace swingmap {

struct Fit {
  struct Estimate {
    std::size_t variable;
    double value;
    double error;  ///< One standard error; +inf if the data can't tell it apart from others.
  };
  /// How well pieces of one length follow the recording.
  struct Level {
    double misfit;       ///< The RMS of all of a row's residuals together.
    double independent;  ///< How many residuals count, since one is often like the next.
  };

  /// The guess, with the estimates.
  [[nodiscard]] Scene applied_to(Scene guess) const;
  /// Whether its values are not to be trusted.
  [[nodiscard]] bool follows_poorly(const Recording& recording, const Model& model,
                                    std::size_t column) const;

  std::vector<Estimate> estimates;  ///< The free parameters, and then the start.
  std::vector<double> rms;          ///< For each recorded variable.
  std::size_t pieces = 1;           ///< More than one if no single run follows the recording.
  std::size_t rows = 0;             ///< So many were used, from the first.
  double clock = 0;                 ///< The drive's own time at the first row.
  Eigen::RowVector2d pivot{0, 0};   ///< Of any Recording::circle.
  std::vector<Level> levels;        ///< From the shortest pieces on.
  std::size_t kept_levels = 1;      ///< All of those, or all but the last, which went astray.
};

/// Fits pieces of about `shortest_piece` seconds, and then ever longer ones for as long as they
/// follow the recording. It stops at once if the shortest have a misfit above `enough`.
Fit fit_to(const Recording& recording, const FitQuestion& question, double shortest_piece,
           const Progress& progress, double enough = never);

}  // namespace swingmap
