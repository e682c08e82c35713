#include "core/compute/fitting/contest.hpp"

#include "core/base/error.hpp"

namespace swingmap {
namespace {

/// The misfit in radians from which a fit follows nothing. Errors are taken the short way round, so
/// they then stop growing.
double lost_misfit(const Recording& recording) { return 0.4 * std::min(recording.spread(), 1.0); }

/// In the file's own unit, so that conventions can be compared; or vast, for one that is lost.
double misfit_at(const FittedRecording& one, std::size_t level) {
  // Below a ten-millionth of the motion, it is the error of the steps.
  const double misfit = std::hypot(one.fit.levels[level].misfit, 1e-7 * one.recording.spread());
  const double lost = lost_misfit(one.recording);
  return misfit > lost ? 1e100 * misfit / lost : one.convention.scale() * misfit;
}

bool agree(const Fit& one, const Fit& other) {
  return std::ranges::equal(one.estimates, other.estimates, [](const auto& a, const auto& b) {
    return std::abs(a.value - b.value) <= 3 * std::hypot(a.error, b.error);
  });
}

}  // namespace

bool is_clearly_better(const FittedRecording& one, const FittedRecording& other) {
  const std::size_t level = std::min(one.fit.kept_levels, other.fit.levels.size()) - 1;
  const double ratio = misfit_at(other, level) / misfit_at(one, level);
  return ratio > 1.5 || 2 * one.fit.levels[level].independent * std::log(ratio) > 9;
}

bool is_poor(const FittedRecording& one) {
  for (std::size_t j = 0; j < one.fit.rms.size(); ++j) {
    if (one.fit.follows_poorly(one.recording, *one.question.guess.model, j)) return true;
  }
  return false;
}

std::vector<Candidate> candidates_for(const Recording& recording, const RecordingOrder& order,
                                      const FitQuestion& given) {
  const Model& model = *given.guess.model;
  std::vector<Candidate> all;
  for (const Convention& convention : conventions_for(recording, order, model))
    all.push_back({convention,
                   first_guess(convention.applied_to(recording, model), given.guess, given.free)});
  std::ranges::stable_sort(all, {}, [](const Candidate& one) { return one.guess.misfit; });
  return all;
}

std::vector<FittedRecording> contest(const Recording& recording,
                                     std::span<const Candidate> candidates,
                                     const std::vector<std::size_t>& free,
                                     const Progress& progress) {
  // How many times worse than the best a convention may be, in its accelerations or in short
  // pieces.
  constexpr double hopeless = 3;
  // Where more than this look alike, none is right, and wrong ones are slow to fit.
  constexpr std::size_t most_fitted = 4;
  const double piece = candidates[0].guess.piece;
  std::vector<FittedRecording> fitted;
  double least = never;
  for (const auto& [convention, guess] : candidates) {
    if (guess.misfit > hopeless * candidates[0].guess.misfit + 0.1 || fitted.size() == most_fitted)
      break;
    FittedRecording& one = fitted.emplace_back(
        FittedRecording{convention,
                        convention.applied_to(recording, *guess.scene.model),
                        {guess.scene, free, guess.clock, is_driven(guess.scene), guess.reach},
                        {},
                        guess.factor,
                        piece});
    // A drive whose guess is 0 may still be fitted.
    one.question.fits_clock |= std::ranges::any_of(
        free, [&](std::size_t i) { return !one.question.guess.model->is_parameter(i); });
    const double done = 1 - std::ldexp(2.0, -static_cast<int>(fitted.size()));
    one.fit = fit_to(one.recording, one.question, piece, stage_of(progress, done, (1 + done) / 2),
                     std::min(hopeless * least / convention.scale(),
                              least < never ? lost_misfit(one.recording) : never));
    least = std::min(least, misfit_at(one, 0));
  }
  std::erase_if(fitted, [&](const auto& one) { return misfit_at(one, 0) > hopeless * least; });
  // Among equals, the usual convention wins.
  std::stable_partition(fitted.begin(), fitted.end(),
                        [](const auto& one) { return one.convention == Convention(); });
  for (FittedRecording& other : std::span(fitted).subspan(1)) {
    if (is_clearly_better(other, fitted[0])) std::swap(other, fitted[0]);
  }
  std::vector best{fitted[0]};
  std::ranges::copy_if(
      std::span(fitted).subspan(1), std::back_inserter(best), [&](const auto& other) {
        return !is_clearly_better(fitted[0], other) && !agree(fitted[0].fit, other.fit);
      });
  if (!(best[0].fit.levels[0].misfit < 1e5))
    throw InputError(
        "the guessed model blows up on this recording. Check its parameters, and the columns.");
  return best;
}

}  // namespace swingmap
