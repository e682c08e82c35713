#include "core/compute/fitting/best_fit.hpp"

#include <glm/geometric.hpp>

#include "core/base/error.hpp"
#include "core/compute/fitting/release.hpp"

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

/// By three standard deviations; or by half as much again, if the model is so rough that its errors
/// count as very few.
bool is_clearly_better(const FittedRecording& one, const FittedRecording& other) {
  const std::size_t level = std::min(one.fit.kept_levels, other.fit.levels.size()) - 1;
  const double ratio = misfit_at(other, level) / misfit_at(one, level);
  return ratio > 1.5 || 2 * one.fit.levels[level].independent * std::log(ratio) > 9;
}

bool agree(const Fit& one, const Fit& other) {
  return std::ranges::equal(one.estimates, other.estimates, [](const auto& a, const auto& b) {
    return std::abs(a.value - b.value) <= 3 * std::hypot(a.error, b.error);
  });
}

bool is_poor(const FittedRecording& one) {
  for (std::size_t j = 0; j < one.fit.rms.size(); ++j) {
    if (one.fit.follows_poorly(one.recording, *one.question.guess.model, j)) return true;
  }
  return false;
}

struct Candidate {
  Convention convention;
  FirstGuess guess;
};

/// The likeliest comes first.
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

/// Fits those that could be right. The best comes first, and after it any that fit about as well
/// but disagree with it.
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

void check_spacing(const Recording& recording, const Scene& guess) {
  const double step = recording.times.back() / static_cast<double>(recording.times.size() - 1);
  // A pendulum swings once in about 2π of these. Other systems may be stiff.
  const double most_ticks = guess.model->angles.empty() ? 1000 : 7;
  if (step > most_ticks * natural_tick(guess))
    throw InputError(
        "its rows are {:.3g} s apart, and the model swings in about {:.2g} s. If its times are not "
        "seconds, say how many of them make a second with --rate, or put their unit in the "
        "heading.",
        step, two_pi * natural_tick(guess));
}

/// Rows that are surely of the free swing. A hand shows as accelerations that gravity can't
/// explain.
RowRange rough_swing(const Recording& recording, std::span<const Candidate> candidates) {
  const FirstGuess& best = std::ranges::max_element(candidates, {}, [](const auto& one) {
                             return one.guess.explained;
                           })->guess;
  const auto [first, end] = best.agreeing;
  const bool is_long =
      end >= first + fewest_fitted_rows &&
      recording.times[end - 1] - recording.times[first] > pi * natural_tick(best.scene);
  return best.explained > 0.25 && is_long && !best.scene.model->angles.empty()
             ? best.agreeing
             : RowRange{0, recording.fitted_rows};
}

/// Makes a change that leaves fewer unknowns, unless the fit is then clearly worse.
template <class Change>
void try_simpler(FittedRecording& best, const Change& change) {
  FittedRecording simpler = best;
  change(simpler);
  simpler.fit = fit_to(simpler.recording, simpler.question, simpler.shortest_piece, ignore_progress,
                       3 * best.fit.levels[0].misfit + 1e-6 * best.recording.spread());
  if (!is_clearly_better(best, simpler)) best = std::move(simpler);
}

/// A small swing hardly shows its radius, so the places are taken for lengths if they can be.
void settle_pivot(FittedRecording& best, Remarks& remarks) {
  const Circle circle = best.recording.circle.value();
  const Scene scene = best.fit.applied_to(best.question.guess);
  const Values values = centre_of(scene).values;
  const Arms arms = scene.model->arms(values, values.data());
  if (circle.is_shallow && best.recording.metres > 0 && !arms.empty()) {
    const double radius = glm::length(arms[0].joint) / best.recording.metres;
    const Eigen::RowVector2d mean = circle.points.colwise().mean();
    try_simpler(best, [&](FittedRecording& simpler) {
      move_pivot(simpler.recording, mean + Eigen::RowVector2d(0, radius));
      simpler.recording.circle.value().known_radius = radius;
    });
  }
  move_pivot(best.recording, best.fit.pivot);
  const Eigen::RowVector2d pivot = best.convention.in_file(best.fit.pivot);
  remarks.findings.push_back(
      fmt::format("The first joint circles a pivot at ({:.4g}, {:.4g}){}.", pivot.x(), pivot.y(),
                  best.recording.circle.value().known_radius
                      ? fmt::format(", taking {:g} of the file's units to be a metre",
                                    1 / best.recording.metres)
                      : ""));
}

}  // namespace

FittedRecording best_fit(const Recording& recording, const RecordingOrder& order,
                         const FitQuestion& given, const std::vector<std::size_t>& spare,
                         Remarks& remarks, const Progress& progress) {
  const Model& model = *given.guess.model;
  check_spacing(recording, given.guess);
  std::vector<Candidate> candidates = candidates_for(recording, order, given);
  RowRange rows{0, recording.fitted_rows};
  Recording swing = recording;
  const auto keep = [&](RowRange wanted) {
    if (std::exchange(rows, wanted) == wanted) return false;
    swing = recording.part(rows.first, rows.end, recording.times.size());
    candidates = candidates_for(swing, order, given);
    return true;
  };
  keep(rough_swing(recording, candidates));
  std::vector<FittedRecording> best =
      contest(swing, candidates, given.free, stage_of(progress, 0, 0.6));
  // A hold that was fitted along with the swing has spoilt the first fit, so it may take two
  // rounds.
  for (int round = 0; round < 2 && !model.angles.empty(); ++round) {
    const FittedRecording& last = best[0];
    if (!keep(free_swing(last.convention.applied_to(recording, model), rows,
                         last.fit.applied_to(last.question.guess),
                         last.fit.clock - recording.times[rows.first])))
      break;
    best = contest(swing, candidates, given.free,
                   stage_of(progress, 0.6 + 0.1 * round, 0.7 + 0.1 * round));
  }
  if (rows.first > 0)
    remarks.findings.push_back(fmt::format(
        "It is let go at {:g} s, so the rows before that are left out.", swing.first_time));
  if (rows.end < recording.fitted_rows)
    remarks.findings.push_back(fmt::format("It is caught after {:g} s, so later rows are left out.",
                                           recording.first_time + recording.times[rows.end - 1]));

  // Friction that was left out, say, can hide the difference between two conventions.
  if (candidates.size() > 1 && !spare.empty() && (best.size() > 1 || is_poor(best[0]))) {
    std::vector<std::size_t> more = given.free;
    more.insert(more.end(), spare.begin(), spare.end());
    const std::vector<FittedRecording> freer = contest(
        swing, candidates_for(swing, order, {given.guess, more}), more, stage_of(progress, 0.8, 1));
    const auto chosen = std::ranges::find(candidates, freer[0].convention, &Candidate::convention);
    if (freer.size() == 1 && !is_poor(freer[0]))
      best = contest(swing, {&*chosen, 1}, given.free, ignore_progress);
  }
  FittedRecording& found = best[0];
  if (best.size() > 1 && !is_poor(found))
    throw InputError("it fits about as well whether {}, or {}. Say which, with {} or {}.",
                     found.convention.text(swing), best[1].convention.text(swing),
                     found.convention.options_against(best[1].convention),
                     best[1].convention.options_against(found.convention));
  if (candidates.size() > 1 && (found.convention != Convention() || best.size() > 1)) {
    remarks.doubts.push_back(
        fmt::format("the file does not say so, but it seems that {}. If not, give the angle unit, "
                    "the zero, or whether angles are relative.",
                    found.convention.text(swing)));
  } else if (!model.angles.empty()) {
    remarks.findings.push_back(fmt::format("It is taken that {}.", found.convention.text(swing)));
  }
  if (found.factor != 1)
    remarks.findings.push_back(
        fmt::format("The fit starts from {:g} times the guessed lengths.", found.factor));
  if (found.question.fits_clock)
    try_simpler(found, [](FittedRecording& simpler) {
      simpler.question.clock = 0;
      simpler.question.fits_clock = false;
    });
  if (found.recording.circle) settle_pivot(found, remarks);
  return std::move(found);
}

}  // namespace swingmap
