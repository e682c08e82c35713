#include "core/physics/systems/scales.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/field.hpp"
#include "core/graph/rewriting.hpp"
#include "core/physics/integrators/pulses.hpp"

namespace swingmap {
namespace {

constexpr double radians_a_rough_step = 0.25;
/// As a share of the rate at the start, for a motion that slows down without end.
constexpr double slowest_share = 0.01;
/// Resonance doubles a motion in the second half of a run; one that grows so much is running away.
constexpr double runaway_growth = 8;

Exprs frequency_graph(const System& system) {
  const std::size_t n = system.state_size;
  const Exprs moment = inputs(Op::lane, 0, n + 1);
  const Exprs slopes = slice(
      (*system.rates)(inputs(Op::lane, n + 1, system.constant_count), moment.data(), moment[n]), 0,
      n);
  Exprs angles;
  for (const Expr& node : nodes_of(
           substituted(system.motion(), moment, inputs(Op::lane, n + 1, system.constant_count)))) {
    if (radians_in(node) > 0) angles.push_back(radians_in(node) * node.operands()[0]);
  }
  Expr turning;
  for (const Expr& rate : tangents(angles, moment, joined(slopes, {1})))
    turning = max(abs(rate), turning);
  const Exprs nudged =
      tangents(slopes, slice(moment, 0, n), inputs(Op::lane, n + 1 + system.constant_count, n));
  return joined(joined(slopes, nudged), {turning});
}

/// How soon the positions would move as far as their sizes, in 1/s.
double rate_of_travel(const Outline& outline, const Values& slopes, const State& sizes) {
  double fastest = 0;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const bool is_first_speed = outline.state[i].is_speed && sizes[i - 1] == 0;
    if ((outline.state[i].is_speed && !is_first_speed) || sizes[i] == 0) continue;
    fastest = std::max(fastest, std::abs(slopes[i]) / sizes[i]);
    if (outline.has_speed(i))
      fastest = std::max(fastest, std::sqrt(std::abs(slopes[i + 1]) / sizes[i]));
  }
  return fastest;
}

/// Of some rates, each with its seconds.
double rate_for_share(std::vector<std::pair<double, double>> rates, double seconds) {
  std::ranges::sort(rates);
  for (const auto& [rate, h] : rates) {
    if ((seconds -= h) <= 0) return rate;
  }
  return 0;
}

}  // namespace

ScaleFinder::ScaleFinder(const System& system)
    : system_(system), function_(frequency_graph(system), false) {}

ScaleFinder::Trial ScaleFinder::follow(const Constants& constants, const double* start,
                                       double share) const {
  const std::size_t n = system_.state_size;
  State nudge = system_.ordinary_state(0);
  Values found(2 * n + 1);
  // One round of the power method. For a vibration, two together give its frequency squared.
  const auto growth_at = [&](const State& state, double time) {
    function_({state, {&time, 1}, constants, nudge}, found.data());
    const double growth = std::abs(
        std::ranges::max(std::span(&found[n], n), {}, [](double x) { return std::abs(x); }));
    for (std::size_t i = 0; i < n; ++i) nudge[i] = growth > 0 ? found[n + i] / growth : 1;
    return growth;
  };

  State state(start, start + n);
  double before = 0;
  for (int round = 0; round < 4; ++round) before = growth_at(state, 0);
  std::vector<State> sizes;  // The largest so far, after each step.
  std::vector<std::pair<double, double>> rates;
  std::vector<std::pair<double, double>> travels;
  double time = 0;
  double slowest = 0;
  const std::size_t steps = std::clamp<std::size_t>(20'000 / (system_.operations + 1), 16, 160);
  for (double h = 0; rates.size() < steps && all_finite(state); time += h) {
    State& size = sizes.emplace_back(sizes.empty() ? State(n) : sizes.back());
    for (std::size_t i = 0; i < n; ++i) size[i] = std::max(size[i], std::abs(state[i]));
    const double growth = growth_at(state, time);
    const double rate = std::max({std::sqrt(before * growth), found.back(), slowest});
    const double travel = rate_of_travel(system_.outline, found, size);
    if (!all_finite(found) || !(rate < 1e100)) break;
    if (h == 0) slowest = slowest_share * rate;
    // A rate may be low only for the moment. With none at all, the search starts from very little.
    const double first = rate + travel > 0 ? 0.04 * radians_a_rough_step / (rate + travel) : 1e-15;
    h = std::min({radians_a_rough_step / rate, h > 0 ? 1.5 * h : first,
                  rate > 0 ? never : radians_a_rough_step / travel});
    const Values slopes = found;
    // A step that runs into far faster rates is taken again.
    for (int tries = 0; tries < 20; ++tries, h /= 8) {
      State halfway = state;
      for (std::size_t i = 0; i < n; ++i) halfway[i] += h / 2 * slopes[i];
      const double there = growth_at(halfway, time + h / 2);
      before = growth_at(halfway, time + h / 2);
      if (h * std::sqrt(there * before) < 8 * radians_a_rough_step) break;
    }
    rates.emplace_back(rate, h);
    travels.emplace_back(travel, h);
    for (std::size_t i = 0; i < n; ++i) state[i] += h * found[i];
  }
  if (sizes.empty()) return {0, State(n)};

  Trial trial{rate_for_share(rates, share * time), sizes.back()};
  bool runs_away = rates.size() < steps;
  for (std::size_t i = 0; i < n; ++i) {
    if (rates.size() == steps && sizes.back()[i] <= runaway_growth * sizes[steps / 2][i]) continue;
    runs_away = true;
    trial.sizes[i] = slowest > 0 ? sizes[sizes.size() / 8][i] : sizes.front()[i];
  }
  // Forces that are flat between their jumps have no eigenvalue.
  if (trial.rate == 0 && !runs_away && sizes.front() != State(n))
    trial.rate = rate_for_share(travels, share * time);
  // This trial heeds no events, so only its beginning is like the motion.
  if (system_.events && !rates.empty()) {
    trial.rate = std::max(trial.rate > 0 ? trial.rate : travels.front().first, rates.front().first);
    return trial;
  }
  // What comes later may be nothing like what there is so far.
  if (system_.depends_on_time && trial.rate <= slowest) trial.rate = 0;
  // From 0, with nothing to set a scale, it has gone only as far as the trial happened to.
  if (trial.rate == 0 && sizes.front() == State(n)) trial.sizes = sizes.front();
  return trial;
}

Units ScaleFinder::units(std::span<const Values> starts, double seconds) const {
  const std::size_t n = system_.state_size;
  State sizes(n);
  std::vector<double> rates;
  for (const Values& start : starts) {
    const Trial trial = follow(system_.constants(start.data() + n), start.data(), 0.5);
    if (trial.rate > 0) rates.push_back(trial.rate);
    for (std::size_t i = 0; i < n; ++i) sizes[i] = std::max(sizes[i], trial.sizes[i]);
  }
  std::ranges::sort(rates);
  Units units;
  const bool is_long_or_short = seconds > 1e5 || (seconds > 0 && seconds < 1e-3);
  const double rate =
      rates.empty() ? (is_long_or_short ? 10 / seconds : 1) : rates[rates.size() / 2];
  if (rate < 0.1 || rate > 100) units.time = power_of_ten(1 / rate, 1.0 / 8);
  if (system_.jumps->exist() || system_.events) units.chatter = power_of_ten(0.01 / rate, 1);
  for (std::size_t i = 0; i < n; ++i) {
    const Outline::StateVariable& own = system_.outline.state[i];
    if (const auto range = system_.outline.ranges.find(own.name);
        range != system_.outline.ranges.end())
      sizes[i] = (range->second[1].value() - range->second[0].value()) / 2;
    const double unit = own.is_angle || sizes[i] == 0 ? 1 : power_of_ten(sizes[i], 0.5);
    units.state.push_back(own.is_speed ? units.state.back() / units.time : unit);
  }
  const Constants constants = system_.constants(starts.front().data() + n);
  // So can a jump, for a start on its level.
  units.skews_nudge = system_.jumps->count() > system_.jumps->timed_levels().size() ||
                      traps_equal_nudge(constants, units, rate, 1) ||
                      traps_equal_nudge(constants, units, rate, -1);
  return units;
}

// Where all positions are equal, or every other one has this sign, any swap of them is a symmetry
// of the state. Arnoldi's method then shows whether the nudge can come to point every way.
bool ScaleFinder::traps_equal_nudge(const Constants& constants, const Units& units, double rate,
                                    double sign) const {
  const std::size_t n = system_.state_size;
  State state(n);
  State next(n);
  for (std::size_t i = 0; i < n; ++i) {
    const bool is_speed = system_.outline.state[i].is_speed;
    next[i] = is_speed ? 0 : 1;
    state[i] = (is_speed ? 0.29 : 0.73) * units.of(i);
    if (system_.outline.has_speed(i) || std::ranges::count(next, 1.0) % 2 != 0) continue;
    state[i] *= sign;
    if (is_speed) state[i - 1] *= sign;
  }
  const double time = 0.37 / rate;
  const auto dot = [](const State& a, const State& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  Values found(2 * n + 1);
  for (std::vector<State> basis; basis.size() < n;) {
    const double whole = std::max(1.0, std::sqrt(dot(next, next)));
    for (int pass = 0; pass < 2; ++pass) {
      for (const State& known : basis) {
        const double along = dot(next, known);
        for (std::size_t i = 0; i < n; ++i) next[i] -= along * known[i];
      }
    }
    const double left = std::sqrt(dot(next, next));
    if (!(left > 1e-8 * whole)) return true;
    for (double& part : next) part /= left;
    basis.push_back(next);
    for (std::size_t i = 0; i < n; ++i) next[i] *= units.of(i);
    function_({state, {&time, 1}, constants, next}, found.data());
    for (std::size_t i = 0; i < n; ++i) next[i] = found[n + i] / (units.of(i) * rate);
  }
  return false;
}

}  // namespace swingmap
