#pragma once

#include "core/base/progress.hpp"
#include "core/compute/instruments/batch_stepper.hpp"

namespace swingmap {

/// All of one start's Lyapunov exponents, in 1/s and largest first.
struct Spectrum {
  double from = 0;  ///< The times between which they were measured.
  double to = 0;
  std::vector<double> exponents;
  /// Standard errors, from how much sixteen stretches of the run differ.
  std::vector<double> errors;
  /// The exponents as they stood at even times, each list after its time.
  std::vector<std::vector<double>> history;

  /// Kaplan and Yorke's (1979): how many directions a volume can have without shrinking. A sum
  /// that is 0 within its error counts as 0.
  [[nodiscard]] double dimension() const;
};

/// By the method of Benettin and others (1980), with the tangents in the lanes of a vector, made
/// square to each other after every step. Growth before `from` is left out. Throws InputError if
/// the run blows up.
Spectrum spectrum_of(const Model& model, const Values& start, const Stepping& stepping, double from,
                     double to, const Progress& progress = ignore_progress);

/// The same over ever longer stretches, from one of `length`, until the largest exponent is known
/// to half a percent or the work grows too long. All before the last stretch is its transient.
Spectrum settled_spectrum(const Model& model, const Values& start, const Stepping& stepping,
                          double skip, double length, const Progress& progress = ignore_progress);

}  // namespace swingmap
