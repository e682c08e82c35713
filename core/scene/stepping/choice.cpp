#include "core/scene/stepping/choice.hpp"

#include "core/scene/domains/network.hpp"
#include "core/scene/stepping/examiner.hpp"

namespace swingmap {
namespace {

constexpr double longest_default_step = 0.1;
constexpr double promised_drift = 1e-4;
/// A probe runs for no more than this many of the guessed steps.
constexpr double most_probed_steps = 20'000;
/// The guessed step is shortened by no more than this factor.
constexpr double most_shortening = 128;
/// An adaptive attempt takes about as long as this many steps of RK4 in double precision.
constexpr double steps_an_attempt = 6;

/// Its step is part of what people know swingmap's picture by, and tests show that it keeps the
/// promise.
bool is_default_pendulum(const Scene& scene) {
  const Centre centre = centre_of(scene);
  return scene.model == Scene().model && !scene.energy && scene.axis(0).is_angle() &&
         scene.axis(1).is_angle() && centre.at({0, 0}) == centre_of(Scene()).values;
}

Examiner excusing_runaways(std::vector<Examiner::Exam> exams, const Pace& pace) {
  Examiner examiner(std::move(exams));
  examiner.excuse_runaways(guessed_step(pace, Integrator::rk4));
  return examiner;
}

Examiner examiner_of(const Scene& scene, const Pace& pace, Precision least) {
  const double time = Scene().time.value();
  const double run_time = most_probed_steps * guessed_step(pace, Integrator::rk4).value();
  const ProbeQuestion promise{time, run_time, 0.9, promised_drift};
  if (scene.as_before_probes || is_default_pendulum(scene) ||
      (scene.model->layout == Layout::mesh && pace.lossy))
    return Examiner(std::vector<Examiner::Exam>());
  if (scene.model->layout != Layout::pendulum) return {pace.typical, promise};

  // A sample has to do better, to vouch for all the cells.
  const ProbeQuestion of_sample{time, run_time, 0.95, promised_drift / 2};
  if (pace.specimens) return excusing_runaways({{*pace.specimens, of_sample}}, pace);
  std::vector<Examiner::Exam> exams;
  const bool on_torus = scene.axis(0).is_angle() && scene.axis(1).is_angle();
  if (on_torus) exams.push_back({Specimens::spread(scene, {0, 0}, {two_pi, two_pi}), of_sample});
  if (!on_torus || std::min(spans_of(scene)[0].value(), spans_of(scene)[1].value()) < two_pi) {
    exams.push_back({Specimens::about_the_view(scene), of_sample});
    // The view's cells may then all be like any one of these.
    if (Specimens::are_all_alike(scene)) exams.back().question.quantile = 0.98;
  }
  if (scene.size.count() <= Specimens::most && !scene.volume && least != Precision::deep)
    exams.push_back({Specimens::every_cell(scene), promise});
  return excusing_runaways(std::move(exams), pace);
}

Stepping with_tolerance(const Scene& scene, const Pace& pace, const Examiner& examiner) {
  const Stepping guess = adaptive_guess(scene, pace);
  return scene.tolerance ? guess : examiner.tightened(guess).value_or(guess);
}

Stepping with_step(const Scene& scene, const Pace& pace, const Examiner& examiner, Stepping guess,
                   bool may_adapt) {
  guess.single = guess.integrator == Integrator::rk4;
  if (examiner.passes(guess)) return guess;
  double shortest = guess.dt.value() / most_shortening;
  if (scene.model->may_jump()) {
    // A jump is followed only to first order, so no step may pass.
    Stepping fine = guess;
    fine.dt = round_step(guess.dt.value() / 16);
    return examiner.shortened(guess, fine.dt.value()).value_or(fine);
  }
  if (!may_adapt) return examiner.shortened(guess, shortest).value_or(guess);

  // Up to this far, a fixed step can't be very wasteful.
  if (const auto fixed = examiner.shortened(guess, guess.dt.value() / 5.01)) return *fixed;
  Stepping adapting = with_tolerance(scene, pace, examiner);
  const double worth = 2 * steps_an_attempt * examiner.worst(adapting).steps;
  if (examiner.passes(adapting)) shortest = std::max(shortest, Scene().time.value() / worth);
  return examiner.shortened(guess, shortest).value_or(adapting);
}

/// Rounding grows with the number of steps, and can swallow a slow motion whole.
bool floats_will_do(const Pace& pace, const Examiner& examiner, Stepping stepping) {
  if (stepping.dt.value() < guessed_step(pace, Integrator::rk4).value() / 4.01) return false;
  stepping.single = true;
  if (examiner.passes(stepping)) return true;
  const double in_floats = examiner.worst(stepping).drift;
  stepping.single = false;
  return !examiner.passes(stepping) && in_floats <= 2 * examiner.worst(stepping).drift;
}

}  // namespace

Number guessed_step(const Pace& pace, Integrator integrator) {
  const double radians_a_step = integrator == Integrator::rk4 ? 0.12 : 0.4;
  return round_step(std::min(radians_a_step / pace.typical, longest_default_step));
}

Stepping adaptive_guess(const Scene& scene, const Pace& pace) {
  // Neighbours take different steps, so their errors must be far smaller than their distance.
  const Number usual(resolves(scene, true, 32) ? 1e-7 : 1e-10);
  return {Integrator::adaptive, guessed_step(pace, Integrator::adaptive),
          scene.tolerance.value_or(usual), false};
}

bool can_adapt(const Scene& scene, Precision precision) {
  return precision != Precision::deep && !is_coupled(scene);
}

Stepping chosen_stepping(const Scene& scene, const Pace& pace, Precision least) {
  const bool is_free = scene.integrator == Integrator::automatic && can_adapt(scene, least);
  Integrator integrator = scene.integrator;
  if (integrator == Integrator::automatic)
    integrator = is_free && scene.tolerance ? Integrator::adaptive : Integrator::rk4;
  if (integrator == Integrator::adaptive && !can_adapt(scene, least))
    integrator = Integrator::dop853;

  // With nothing left to choose, there is no need to try anything.
  const bool is_settled = scene.dt && integrator != Integrator::adaptive &&
                          (scene.precision != Precision::automatic || least != Precision::single);
  const Examiner examiner =
      is_settled ? Examiner(std::vector<Examiner::Exam>()) : examiner_of(scene, pace, least);
  Stepping stepping{integrator, guessed_step(pace, integrator)};
  if (stepping.adapts()) {
    stepping = with_tolerance(scene, pace, examiner);
  } else if (!scene.dt) {
    stepping = with_step(scene, pace, examiner, stepping, is_free);
  }
  stepping.dt = scene.dt.value_or(stepping.dt);
  stepping.single = least == Precision::single;
  if (stepping.single && scene.precision == Precision::automatic) {
    stepping.single = stepping.integrator == Integrator::rk4 &&
                      (scene.as_before_probes || floats_will_do(pace, examiner, stepping));
  }
  return stepping;
}

}  // namespace swingmap
