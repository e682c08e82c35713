#include "core/compute/fitting/best_fit.hpp"

#include <glm/geometric.hpp>

#include "core/base/error.hpp"
#include "core/compute/fitting/release.hpp"

namespace swingmap {
namespace {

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

/// Throws InputError if the best has a rival.
void report_convention(std::span<const FittedRecording> best, bool was_open, Remarks& remarks) {
  const FittedRecording& found = best[0];
  const Recording& swing = found.recording;
  if (best.size() > 1 && !is_poor(found))
    throw InputError(
        "it can be read in two ways that fit about equally well. Say which is right, with {} or "
        "{}.",
        found.convention.options_against(best[1].convention),
        best[1].convention.options_against(found.convention));
  if (was_open && (found.convention != Convention() || best.size() > 1)) {
    remarks.doubts.push_back(
        fmt::format("the file does not say so, but it seems that {}. If not, give the angle unit, "
                    "the zero, or whether angles are relative.",
                    found.convention.text(swing)));
  } else if (!found.question.guess.model->angles.empty()) {
    remarks.findings.push_back(fmt::format("It is taken that {}.", found.convention.text(swing)));
  }
  if (found.factor != 1)
    remarks.findings.push_back(
        fmt::format("The fit starts from {:g} times the guessed lengths.", found.factor));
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
  report_convention(best, candidates.size() > 1, remarks);
  if (found.question.fits_clock)
    try_simpler(found, [](FittedRecording& simpler) {
      simpler.question.clock = 0;
      simpler.question.fits_clock = false;
    });
  if (found.recording.circle) settle_pivot(found, remarks);
  return std::move(found);
}

}  // namespace swingmap
