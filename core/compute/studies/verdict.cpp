#include "core/compute/studies/verdict.hpp"

#include <fmt/format.h>
#include <numbers>
#include "core/compute/engines/cpu_engine.hpp"
#include "core/compute/runs/runner.hpp"

namespace swingmap {
namespace {

/// In natural times.
constexpr double judged_time = 2000;
constexpr double least_judged_time = 100;
constexpr double most_judged_steps = 2e5;
constexpr int looks = 32;

/// The logarithm of the nudge's growth, at even times.
std::vector<double> growths_of(Scene one, std::int64_t steps_a_look) {
  one.time = Number(0.0);
  const Plan plan(one);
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

Verdict verdict_of(const Scene& one) {
  // A typed system's time scale may differ greatly from start to start.
  const double tick =
      one.model->system != nullptr ? 4 / one.model->pace(centre_of(one).values) : natural_tick(one);
  const double dt = one.dt.value().value();
  const double steps_a_look =
      std::ceil(std::min(judged_time * tick / dt, most_judged_steps) / looks);
  Verdict verdict{.followed = steps_a_look * looks * dt};
  if (verdict.followed < least_judged_time * tick) return verdict;
  const std::vector<double> growths = growths_of(one, static_cast<std::int64_t>(steps_a_look));
  if (!all_finite(growths))
    return {one.model->system != nullptr ? Verdict::Kind::runs_away : Verdict::Kind::unknown};

  // The growth swings with the motion, so only the peaks of a stretch of time are compared.
  const auto peak = [&](int first_quarter, int quarters) {
    return std::ranges::max(
        std::span(growths).subspan(first_quarter * looks / 4, quarters * looks / 4));
  };
  const double regular = std::log(verdict.followed / tick);
  const Model& model = *one.model;
  const bool is_lossy = model.is_lossy(model.constants(centre_of(one).values));
  // Regular growth adds ln 2 in the second half. Chaos can cling to an island for that long, but
  // has then grown far already.
  const bool still_grows = peak(2, 2) - peak(0, 2) > 4 && peak(2, 2) > regular + 5;
  const bool has_grown = peak(0, 4) > regular + 25;
  if (is_lossy && peak(3, 1) < peak(2, 1) - 1) {
    verdict.kind = Verdict::Kind::settles;
    verdict.exponent = (peak(3, 1) - peak(2, 1)) / (verdict.followed / 4);
    verdict.was_chaotic = peak(0, 4) > regular + 5;
  } else if (still_grows || has_grown) {
    verdict.kind = Verdict::Kind::chaotic;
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
                       rough_duration(followed));
  return "It could not be followed for enough swings to tell.";
}

}  // namespace swingmap
