#pragma once

#include "core/compute/fitting/convention.hpp"
#include "core/compute/fitting/first_guess.hpp"
#include "core/compute/fitting/fit.hpp"

namespace swingmap {

/// A recording, as it was read and fitted in one way.
struct FittedRecording {
  Convention convention;
  Recording recording;
  FitQuestion question;
  Fit fit;
  double factor;          ///< See FirstGuess.
  double shortest_piece;  ///< See fit_to().
};

/// By three standard deviations; or by half as much again, if the model is so rough that its errors
/// count as very few.
bool is_clearly_better(const FittedRecording& one, const FittedRecording& other);
/// Whether it follows any variable poorly.
bool is_poor(const FittedRecording& one);

struct Candidate {
  Convention convention;
  FirstGuess guess;
};

/// One for each convention that is open. The likeliest comes first.
std::vector<Candidate> candidates_for(const Recording& recording, const RecordingOrder& order,
                                      const FitQuestion& given);

/// Fits those that could be right. The best comes first, and after it any that fit about as well
/// but disagree with it. Throws InputError if they all blow up.
std::vector<FittedRecording> contest(const Recording& recording,
                                     std::span<const Candidate> candidates,
                                     const std::vector<std::size_t>& free,
                                     const Progress& progress);

}  // namespace swingmap
