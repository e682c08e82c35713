#include "core/plan/stepping/drift.hpp"

#include <fmt/format.h>

#include "core/plan/stepping/choice.hpp"
#include "core/plan/stepping/examiner.hpp"
#include "core/plan/stepping/watch.hpp"

namespace swingmap {
namespace {

std::optional<Stepping> remedy_for(const Plan& plan, const Examiner& examiner, double time) {
  const Stepping now = plan.stepping();
  if (now.adapts()) return examiner.tightened(now);
  const bool may_adapt = can_adapt(plan.scene, plan.precision());
  Stepping first = now;
  const Number guess = guessed_step(plan.demands, now.integrator);
  if (guess.value() < now.dt.value()) first.dt = guess;
  const double shortest = std::max(first.dt.value() / (may_adapt ? 5.01 : 50.1), time / most_steps);
  if (auto fixed = examiner.shortened(first, shortest)) return fixed;
  return may_adapt ? examiner.tightened(adaptive_guess(plan.scene, plan.view, plan.demands))
                   : std::nullopt;
}

std::vector<Given> settings_toward(const Plan& plan, const Examiner& examiner, Stepping wanted) {
  std::vector<Given> settings;
  const auto add = [&](const char* name, std::string_view text) {
    settings.push_back({name, std::string(text), name});
  };
  if (wanted.integrator != plan.kernel.integrator) add("integrator", wanted.integrator->name);
  if (wanted.adapts()) {
    if (plan.kernel.adapts() ||
        wanted.tolerance != adaptive_guess(plan.scene, plan.view, plan.demands).tolerance)
      add("tolerance", wanted.tolerance.text());
    if (plan.scene.dt && !plan.kernel.adapts()) add("dt", "auto");
  } else if (wanted.dt.value() != plan.dt.value()) {
    add("dt", wanted.dt.text());
  }
  wanted.single = true;
  const bool stays_single =
      plan.kernel.single && (!wanted.adapts() || plan.scene.precision == Precision::single);
  if (stays_single && !examiner.passes(wanted)) add("precision", "double");
  return settings;
}

std::string drift_sentence(const Plan& plan, double share, double time) {
  const std::string when = fmt::format("By t = {:.3g} s, ", time);
  const double percent = Number::parse(fmt::format("{:.1g}", 100 * std::min(share, 1.0))).value();
  if (plan.kernel.model->layout != Layout::pendulum)
    return fmt::format("{}the fastest vibrations lose about {:g}% of their energy in error.", when,
                       percent);
  const bool is_one = plan.size().count() == 1;
  const char* const who = is_one ? "this pendulum" : "one pendulum in ten or more";
  if (share >= 1) return fmt::format("{}{} has gone wholly wrong.", when, who);
  return fmt::format("{}the {} of {} is off by about {:g}%.", when,
                     plan.kernel.model->energy_shows_errors ? "energy" : "state", who, percent);
}

}  // namespace

std::optional<Drift> drift_of(const Plan& plan, double time) {
  if (plan.scene.map->shows_errors) return std::nullopt;
  // Such a map's own tolerance suits it, and a probe could not last its depth.
  if (plan.scene.map->deepens && plan.kernel.adapts()) return std::nullopt;
  const Watch watch(plan.scene, plan.view, plan.demands, plan.dt, time, plan.precision());
  if (!watch.minds(plan.stepping())) return std::nullopt;
  const Examiner& examiner = watch.examiner;
  Drift drift{examiner.worst(plan.stepping()).drift, {}, ""};
  drift.what = drift_sentence(plan, drift.share, time);
  if (const std::optional<Stepping> wanted = remedy_for(plan, examiner, time))
    drift.remedy = settings_toward(plan, examiner, *wanted);
  return drift;
}

}  // namespace swingmap
