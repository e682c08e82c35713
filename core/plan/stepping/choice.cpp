#include "core/plan/stepping/choice.hpp"

#include "core/plan/stepping/examiner.hpp"
#include "core/plan/stepping/watch.hpp"
#include "core/scene/masses.hpp"

namespace swingmap {
namespace {

/// In units of time, so that slow motion still plays smoothly.
constexpr double longest_default_step = 0.1;
constexpr double promised_drift = 1e-4;
/// A probe runs for no more than this many of the guessed steps, which takes about 0.01 s.
constexpr double most_probed_steps = 20'000;
/// The guessed step is shortened by no more than this factor, which is 2e8 in RK4's error.
constexpr double most_shortening = 128;
/// A run of more fixed steps than this is tried for stiffness.
constexpr double most_fixed_steps = 1e5;
/// Round steps fall by 2, 4 and 5, so these limits lie just past the fourth and the fifth.
constexpr double a_quarter = 1 / 4.01;
constexpr double a_fifth = 1 / 5.01;

/// People know swingmap's picture partly by its step, and tests show that it keeps the promise.
bool is_default_pendulum(const View& view) {
  static const Centre usual = centre_of(Scene());
  return view.model == usual.model && !view.slice && view.is_over_angles() &&
         view.at({0, 0}) == usual.values;
}

Examiner examiner_of(const View& view, const StepDemands& demands, Precision least) {
  const double time = demands.units.short_run();
  const double run_time = most_probed_steps * guessed_step(demands).value();
  const ProbeQuestion promise{time, run_time, 0.9, promised_drift};
  const Layout layout = view.model->layout;
  if (is_default_pendulum(view) || (layout == Layout::mesh && demands.lossy)) return Examiner();
  if (layout != Layout::pendulum) return {demands.frequency, promise};

  // A sample has to do twice as well on both counts, to vouch for all the cells.
  const ProbeQuestion of_sample{time, run_time, 0.95, promised_drift / 2};
  std::vector<Examiner::Exam> exams;
  if (demands.sample) {
    exams.push_back({*demands.sample, of_sample});
  } else {
    if (view.is_over_angles())
      exams.push_back({Sample::spread(view, {0, 0}, {two_pi, two_pi}), of_sample});
    if (!view.is_over_angles() || std::min(view.region.span.x, view.region.span.y) < two_pi) {
      exams.push_back({Sample::about(view), of_sample});
      // The view's cells may then all be like any one of these, so only the worst is excused.
      if (Sample::are_all_alike(view)) exams.back().question.quantile = 0.98;
    }
    if (view.cells.count() <= Sample::most && !view.layer_axis && least != Precision::deep)
      exams.push_back({Sample::every_cell(view), promise});
  }
  Examiner examiner(std::move(exams));
  examiner.excuse_runaways(guessed_step(demands));
  return examiner;
}

/// `adapting` gives the adaptive stepping to consider, unless it is null.
Stepping with_step(const Examiner& examiner, Stepping guess,
                   const std::function<Stepping()>& adapting) {
  guess.single = !guess.integrator->needs_double;
  if (examiner.passes(guess)) return guess;
  double shortest = guess.dt.value() / most_shortening;

  if (!adapting) return examiner.shortened(guess, shortest).value_or(guess);
  // Up to this far, a fixed step can't be very wasteful.
  if (const auto fixed = examiner.shortened(guess, a_fifth * guess.dt.value())) return *fixed;
  // A fixed step plays more evenly, so it is kept unless it would take twice as long.
  Stepping other = adapting();
  const double worth = 2 * other.integrator->cost * examiner.worst(other).steps;
  if (examiner.passes(other)) shortest = std::max(shortest, guess.units.short_run() / worth);
  return examiner.shortened(guess, shortest).value_or(other);
}

/// Rounding grows with the number of steps, and can swallow a slow motion whole. Where doubles fail
/// too, floats will do if they are no more than twice as bad.
bool floats_will_do(const StepDemands& demands, const Examiner& examiner, Stepping stepping) {
  // Products of a few such values would leave the range of a float.
  const auto is_extreme = [](double unit) { return unit < 1e-4 || unit > 1e4; };
  if (std::ranges::any_of(demands.units.state, is_extreme) || is_extreme(demands.units.time))
    return false;
  if (stepping.dt.value() < a_quarter * guessed_step(demands).value()) return false;
  stepping.single = true;
  if (examiner.passes(stepping)) return true;
  const double in_floats = examiner.worst(stepping).drift;
  stepping.single = false;
  return !examiner.passes(stepping) && in_floats <= 2 * examiner.worst(stepping).drift;
}

/// Only steps of their own can be trusted not to pass over something brief.
bool needs_own_steps(const Scene& scene) {
  const ModelAbilities& has = scene.model->has;
  return !scene.dt && scene.precision != Precision::single &&
         (scene.model->is_abrupt() || has.pulses != nullptr || scene.map->may_be_brief);
}

/// A shore takes thousands of seconds, too long to probe, so the tolerance goes by the view's
/// width. It depends on neither the time nor the cells, so a deeper or finer picture keeps its
/// values.
Stepping for_shores(const Scene& scene, const View& view, const StepDemands& demands) {
  Stepping stepping = adaptive_guess(scene, view, demands);
  const double share = std::max(view.region.span.x / view.span_of(view.axes[0]),
                                view.region.span.y / view.span_of(view.axes[1]));
  stepping.tolerance =
      scene.tolerance.value_or(Number(power_of_ten(std::clamp(2e-5 * share, 2e-11, 2e-6), 1)));
  if (scene.integrator == nullptr &&
      is_stiff(view, demands, stepping, 10 * demands.units.short_run()))
    stepping.integrator = &integrators::stiff;
  // Time is counted in ticks, of which there may be only so many.
  stepping.dt = scene.dt.value_or(round_step(20 * stepping.dt.value()));
  return stepping;
}

/// What suits a short run, made to suit the scene's own time.
Stepping for_whole_run(const Scene& scene, const View& view, const StepDemands& demands,
                       Precision least, const Stepping& stepping) {
  const double time = scene.last_time();
  const bool is_free = scene.integrator == nullptr && can_adapt(scene, least);
  const bool is_given = stepping.adapts() ? scene.tolerance.has_value() : scene.dt.has_value();
  const double checked = demands.units.short_run() * (is_default_pendulum(view) ? long_run : 1);
  if (is_given || time <= checked) return stepping;
  const Watch watch(scene, view, demands, stepping.dt, time, least);
  if (!watch.minds(stepping)) return stepping;

  Stepping better = stepping;
  if (is_free && !stepping.adapts()) better = adaptive_guess(scene, view, demands);
  if (scene.integrator == nullptr && least == Precision::deep) {
    better.integrator = &integrators::dop853;
    better.dt = guessed_step(demands, better.integrator);
  }
  const double shortest = std::max(better.dt.value() / most_shortening, time / most_steps);
  const std::optional<Stepping> found = better.adapts()
                                            ? watch.examiner.tightened(better)
                                            : watch.examiner.shortened(better, shortest);
  if (!found) return stepping;
  better = *found;
  better.single = least == Precision::single && scene.precision == Precision::single;
  return better;
}

}  // namespace

Number guessed_step(const StepDemands& demands, const Integrator* integrator) {
  return round_step(std::min(integrator->radians_a_step / demands.frequency,
                             longest_default_step * demands.units.time));
}

Stepping adaptive_guess(const Scene& scene, const View& view, const StepDemands& demands) {
  const bool is_named = scene.integrator != nullptr && scene.integrator->adapts();
  const Integrator* const integrator = is_named ? scene.integrator : &integrators::adaptive;
  // Neighbours take different steps, so their errors must be far smaller than their distance.
  const Number usual(view.suits_floats() ? 1e-7 : 1e-10);
  return {integrator, guessed_step(demands, integrator), scene.tolerance.value_or(usual), false,
          demands.units};
}

bool is_stiff(const View& view, const StepDemands& demands, const Stepping& stepping, double time) {
  // A shorter run is over before the other method is compiled.
  constexpr double fewest_steps = 20'000;

  if (!may_be_stiff(*view.model) || time < fewest_steps / 100 * stepping.dt.value()) return false;
  const Sample sample = demands.sample.value_or(view.cells.count() == 1 ? Sample::every_cell(view)
                                                                        : Sample::about(view));
  const auto work_of = [&](const Integrator& integrator) {
    const Stepping tried{&integrator, guessed_step(demands, &integrator), Number(1e-8), false};
    return integrator.cost * probe(sample, tried, {.time = time, .with_tangent = true}).steps;
  };
  const double usual = work_of(integrators::adaptive);
  return usual > integrators::adaptive.cost * fewest_steps &&
         2 * work_of(integrators::stiff) < usual;
}

bool can_adapt(const Scene& scene, Precision precision) {
  return precision != Precision::deep && !is_coupled(scene);
}

Stepping chosen_stepping(const Scene& scene, const View& view, const StepDemands& demands,
                         Precision least) {
  const bool is_free = scene.integrator == nullptr && can_adapt(scene, least);
  if (scene.map->deepens && scene.precision != Precision::single && can_adapt(scene, least) &&
      (is_free ? !scene.dt : scene.integrator->adapts()))
    return for_shores(scene, view, demands);
  const Integrator* integrator = scene.integrator;
  if (integrator == nullptr)
    integrator = is_free && (scene.tolerance || needs_own_steps(scene)) ? &integrators::adaptive
                                                                        : &integrators::rk4;
  if (integrator->adapts() && !can_adapt(scene, least)) integrator = integrator->fixed_form;

  // With nothing left to choose, there is no need to try anything.
  const bool is_settled = scene.dt && !integrator->adapts() &&
                          (scene.precision != Precision::automatic || least != Precision::single);
  const Examiner examiner = is_settled ? Examiner() : examiner_of(view, demands, least);
  const std::function adapting = [&] {
    const Stepping guess = adaptive_guess(scene, view, demands);
    return scene.tolerance ? guess : examiner.tightened(guess).value_or(guess);
  };
  Stepping stepping{integrator, guessed_step(demands, integrator), {}, true, demands.units};
  if (stepping.adapts()) {
    stepping = adapting();
  } else if (!scene.dt) {
    stepping = with_step(examiner, stepping, is_free ? adapting : nullptr);
  }
  stepping.dt = scene.dt.value_or(stepping.dt);
  stepping.single = least == Precision::single;
  if (stepping.single && scene.precision == Precision::automatic)
    stepping.single =
        !stepping.integrator->needs_double && floats_will_do(demands, examiner, stepping);

  const double time = scene.last_time();
  const bool is_long = stepping.adapts() || time > most_fixed_steps * stepping.dt.value();
  if (is_free && !scene.dt && scene.precision != Precision::single && is_long &&
      is_stiff(view, demands, stepping, time)) {
    stepping = adaptive_guess(scene, view, demands);
    stepping.integrator = &integrators::stiff;
    // Its steps can be as many ticks long as they like, but there is a limit on ticks.
    if (time > most_steps / 10 * stepping.dt.value())
      stepping.dt = round_step(20 * time / most_steps);
  }
  return for_whole_run(scene, view, demands, least, stepping);
}

}  // namespace swingmap
