#include "core/plan/stepping/watch.hpp"

#include "core/plan/domains/network.hpp"
#include "core/plan/stepping/choice.hpp"

namespace swingmap {
namespace {

/// As shares of the energy's scale, in a whole view.
constexpr double noticed_drift = 1e-3;
constexpr double harmless_drift = 1e-4;
/// Below this, the rounding of doubles adds up to as much.
constexpr double least_harmless_drift = 1e-8;
constexpr double most_steps_watched = 50'000;

}  // namespace

Watch::Watch(const Scene& scene, const View& view, const StepDemands& demands, const Number& step,
             double time, Precision precision)
    : noticed_(noticed_drift) {
  const Model& model = *view.model;
  const double short_run = demands.units.short_run();
  const Number guess = guessed_step(demands);
  ProbeQuestion question{time, most_steps_watched * std::min(step.value(), guess.value()), 0.9,
                         harmless_drift};
  if (model.layout != Layout::pendulum) {
    if (model.layout != Layout::mesh || !demands.lossy) examiner = {demands.frequency, question};
    return;
  }
  // Over longer stretches a twin would part by chaos alone.
  if (!model.energy_shows_errors) question.run_time = std::min(question.run_time, short_run);

  const bool is_classic = scene.map->has_classic_bands && view.is_over_angles();
  if (time > long_run * short_run && !is_classic && !demands.sample && !is_coupled(scene)) {
    // Drift carries a pendulum across the map, so it must stay within a thousandth of the view.
    const double share = std::min(view.region.span.x / view.span_of(view.axes[0]),
                                  view.region.span.y / view.span_of(view.axes[1]));
    const double wanted =
        round_step(std::clamp(share / 1000, least_harmless_drift, harmless_drift)).value();
    question.enough = wanted;
    // A deep place exists only at its own step, which therefore holds for as long as it can.
    if (precision != Precision::deep) noticed_ = wanted * (noticed_drift / harmless_drift);
  }

  const bool are_few = view.cells.count() <= Sample::most && !scene.volume;
  const Sample sample =
      demands.sample ? *demands.sample : (are_few ? Sample::every_cell(view) : Sample::about(view));
  std::vector<Examiner::Exam> exams{{sample, question}};
  if (scene.map->has_event() && !demands.sample) {
    // The lively pendulums meet their event early, and drift no more after that.
    exams.front().question.time = std::min(time, short_run);
    question.quantile = 0.4;
    if (!is_classic || scene.dt) exams.push_back({sample, question});
  }
  examiner = Examiner(exams);
  examiner.excuse_runaways(guess);
}

}  // namespace swingmap
