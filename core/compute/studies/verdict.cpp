#include "core/compute/studies/verdict.hpp"

#include <fmt/format.h>
#include <numbers>
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/runner.hpp"
#include "core/plan/stepping/choice.hpp"

namespace swingmap {
namespace {

/// In natural times. In that long, chaos with a hundredth of the usual exponent still shows; in
/// less than the least, even the usual one is too like a regular motion's growth.
constexpr double judged_time = 2000;
constexpr double least_judged_time = 100;
constexpr double most_judged_steps = 2e5;  ///< About a tenth of a second's work.
constexpr int looks = 32;

// These are logarithms of a nudge's growth. In regular motion it grows in proportion to the time,
// which adds ln 2 in the second half of a run, and it swings by some tens of times with the motion.
constexpr double beyond_a_swing = 4;
constexpr double beyond_regular = 5;  ///< 150 times as much, which only a separatrix comes near.
/// Chaos can cling to an island for the whole second half, but has then grown this far already.
constexpr double far_beyond_regular = 25;
/// From one quarter's peak to the next, which a cycle keeps level.
constexpr double clear_shrinking = 1;

/// The logarithm of the nudge's growth, at even times.
std::vector<double> growths_of(const Plan& plan, std::int64_t steps_a_look) {
  CpuEngine engine;
  StepMeter meter;
  Runner runner(plan, engine, meter);
  Batch batch = runner.start({{0, 0}});
  std::vector<double> growths;
  std::vector<double> values;
  while (growths.size() < looks) {
    stop_if_asked();
    runner.advance(batch, batch.step + steps_a_look);
    const double time = static_cast<double>(batch.step) * plan.dt.value();
    runner.read(batch, {time, batch.step, 0}, values);
    growths.push_back(values.front() * time);
  }
  return growths;
}

}  // namespace

Verdict verdict_of(Scene one) {
  // With no bounds, the time scale may differ greatly from start to start. A natural time is about
  // four radians of the fastest motion, as it is for the default pendulum.
  const Model& model = *one.model;
  const View centre(one);
  double tick = model.has.bounds ? centre.tick() : 4 / model.frequency(centre.values);
  one.time = Number(model.has.bounds ? 0 : stiff_slowness * judged_time * tick);
  const Plan plan(one);
  const double dt = plan.dt.value();
  const double slowness = plan.kernel.integrator->is_implicit ? stiff_slowness : 1;
  const double steps_a_look =
      std::ceil(slowness * std::min(judged_time * tick / dt, most_judged_steps) / looks);
  tick *= slowness;
  Verdict verdict{.followed = steps_a_look * looks * dt};
  if (verdict.followed < least_judged_time * tick) return verdict;
  const std::vector<double> growths = growths_of(plan, static_cast<std::int64_t>(steps_a_look));
  if (!all_finite(growths))
    return {model.may_run_away() ? Verdict::Kind::runs_away : Verdict::Kind::unknown};

  // The growth swings with the motion, so only the peaks of a stretch of time are compared.
  const auto peak = [&](int first_quarter, int quarters) {
    return std::ranges::max(
        std::span(growths).subspan(first_quarter * looks / 4, quarters * looks / 4));
  };
  const double regular = std::log(verdict.followed / tick);
  const bool is_lossy = model.is_lossy(model.constants(centre.values));
  const bool still_grows =
      peak(2, 2) - peak(0, 2) > beyond_a_swing && peak(2, 2) > regular + beyond_regular;
  const bool has_grown = peak(0, 4) > regular + far_beyond_regular;
  if (is_lossy && peak(3, 1) < peak(2, 1) - clear_shrinking) {
    verdict.kind = Verdict::Kind::settles;
    verdict.exponent = (peak(3, 1) - peak(2, 1)) / (verdict.followed / 4);
    verdict.was_chaotic = peak(0, 4) > regular + beyond_regular;
  } else if (still_grows || has_grown) {
    verdict.kind = model.is_linear ? Verdict::Kind::runs_away : Verdict::Kind::chaotic;
    verdict.exponent = peak(0, 4) / verdict.followed;
  } else {
    verdict.kind = Verdict::Kind::stable;
  }
  return verdict;
}

std::string Verdict::headline(std::optional<double> period) const {
  if (kind == Kind::chaotic) {
    const double doubling = std::numbers::ln2 / exponent;
    const int digits = doubling < 1 ? 1 : (doubling < 100 ? 2 : 4);
    return fmt::format("Chaotic: a nudge doubles every {:.{}g} s", doubling, digits);
  }
  if (kind == Kind::runs_away) return "It runs away";
  if (period) return fmt::format("Periodic, every {:.3g} s", *period);
  if (kind == Kind::settles)
    return was_chaotic ? "Chaotic at first, then it settles" : "Stable: it settles down";
  return kind == Kind::stable ? "Stable" : "Too fast to judge";
}

std::string Verdict::meaning(bool repeats) const {
  if (kind == Kind::chaotic) return "The slightest change to its start soon gives another motion.";
  if (kind == Kind::runs_away)
    return "Its values grow without limit, or it comes to where the equations have no value.";
  if (repeats) return "It comes back to its start, and draws the same figure for ever.";
  if (kind == Kind::settles) return "Friction wears away any small difference in the end.";
  if (kind == Kind::stable)
    return fmt::format("A close neighbour stays close, for all of the {} that were tried.",
                       followed < 1 ? clock_text(followed, 1) : rough_duration(followed));
  return "It could not be followed for enough swings to tell.";
}

}  // namespace swingmap
