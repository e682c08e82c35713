#include "core/physics/systems/frequency_estimator.hpp"

#include <algorithm>
#include <cmath>

#include "core/graph/rewriting.hpp"

namespace swingmap {
namespace {

constexpr double slowest_rate = 0.01;
constexpr double radians_a_rough_step = 0.25;

Exprs frequency_graph(const System& system) {
  const std::size_t n = system.outline.state.size();
  const Exprs moment = inputs(Op::lane, 0, n + 1);
  const Exprs slopes = slice(
      (*system.rates)(inputs(Op::lane, n + 1, system.constant_count), moment.data(), moment[n]), 0,
      n);
  Exprs angles;
  for (const Expr& node : nodes_of(slopes)) {
    if (node.op() == Op::sin || node.op() == Op::cos) angles.push_back(node.operands()[0]);
  }
  Expr turning;
  for (const Expr& rate : tangents(angles, moment, joined(slopes, {1})))
    turning = max(abs(rate), turning);
  const Exprs nudged =
      tangents(slopes, slice(moment, 0, n), inputs(Op::lane, n + 1 + system.constant_count, n));
  return joined(joined(slopes, nudged), {turning});
}

}  // namespace

FrequencyEstimator::FrequencyEstimator(const System& system)
    : system_(system), function_(frequency_graph(system), false) {}

double FrequencyEstimator::rate(const Constants& constants, const double* start,
                                double share) const {
  const std::size_t n = system_.outline.state.size();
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
  growth_at(state, 0);
  double before = growth_at(state, 0);
  std::vector<std::pair<double, double>> rates;  // Each with its seconds.
  double time = 0;
  const std::size_t steps = std::clamp<std::size_t>(20'000 / (system_.operations + 1), 16, 160);
  for (double h = 0; rates.size() < steps; time += h) {
    const double growth = growth_at(state, time);
    const double rate = std::max({std::sqrt(before * growth), found.back(), slowest_rate});
    if (!all_finite(found) || !(rate < 1e30)) break;
    // A rate may be low only for the moment.
    h = std::min(radians_a_rough_step / rate, h > 0 ? 1.5 * h : 0.01);
    rates.emplace_back(rate, h);
    State halfway = state;
    for (std::size_t i = 0; i < n; ++i) halfway[i] += h / 2 * found[i];
    before = growth_at(halfway, time + h / 2);
    for (std::size_t i = 0; i < n; ++i) state[i] += h * found[i];
  }
  std::ranges::sort(rates);
  for (double seconds = 0; const auto& [rate, h] : rates) {
    seconds += h;
    if (seconds >= share * time) return rate;
  }
  return 1;
}

}  // namespace swingmap
