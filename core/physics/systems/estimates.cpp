#include "core/physics/systems/estimates.hpp"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

#include "core/base/angles.hpp"
#include "core/base/field.hpp"
#include "core/graph/rewriting.hpp"

namespace swingmap {
namespace {

constexpr double slowest_rate = 0.01;
constexpr double radians_a_rough_step = 0.25;

Exprs frequency_graph(const System& system) {
  const std::size_t n = system.state_size;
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

bool gains_or_loses_energy(const System& system, const Constants& constants) {
  if (!system.energy_shows_errors) return true;
  const auto has_power = [&](int number) {
    return (*system.rates)(constants, system.ordinary_state(number).data(), 0).back() != 0;
  };
  return has_power(0) || has_power(1) || has_power(2);
}

double energy_scale_of(const System& system, const Constants& constants, const double* start) {
  const std::vector<Outline::StateVariable>& variables = system.outline.state;
  double least = std::nan("");
  double most = least;
  const auto note = [&](const double* state) {
    const double energy = (*system.energy)(constants, state, 0)[0];
    if (!std::isfinite(energy)) return;
    least = std::fmin(least, energy);
    most = std::fmax(most, energy);
  };
  note(start);
  for (const double angle : {0.0, pi}) {
    for (const double factor : {0.75, 1.25}) {
      State pose(variables.size());
      for (std::size_t i = 0; i < pose.size(); ++i)
        pose[i] = variables[i].is_angle ? angle : (variables[i].is_speed ? 0 : factor * start[i]);
      note(pose.data());
    }
  }
  return most > least ? most - least : 1;
}

bool reverses_in_time(const System& system, const Constants& constants) {
  const std::vector<Outline::StateVariable>& variables = system.outline.state;
  const auto reverses_at = [&](int number) {
    State state = system.ordinary_state(number);
    const Values forward = (*system.rates)(constants, state.data(), 0);
    for (std::size_t i = 0; i < state.size(); ++i) state[i] *= variables[i].is_speed ? -1 : 1;
    const Values back = (*system.rates)(constants, state.data(), 0);
    for (std::size_t i = 0; i < state.size(); ++i) {
      const double gap = back[i] - (variables[i].is_speed ? forward[i] : -forward[i]);
      if (!(std::abs(gap) <= 1e-9 * std::abs(forward[i]))) return false;
    }
    return true;
  };
  return !system.depends_on_time && reverses_at(0) && reverses_at(1) && reverses_at(2);
}

Bounds sampled_bounds_of(const System& system, const Constants& constants, const double* start) {
  const std::vector<Outline::StateVariable>& variables = system.outline.state;
  const auto arms =
      static_cast<int>(std::ranges::count(variables, true, &Outline::StateVariable::is_angle));
  if (arms > 3 || 2 * arms != std::ssize(variables) || gains_or_loses_energy(system, constants))
    return Bounds::unknown();
  double lowest = never;
  double highest = -never;
  double looseness = 0;
  for (int pose = 0; pose < 1 << 3 * arms; ++pose) {
    const auto energy_at = [&](glm::dvec3 speeds) {
      State state;
      for (int i = 0; i < arms; ++i)
        state.insert(state.end(), {pi / 4 * (pose >> 3 * i & 7), speeds[i]});
      return (*system.energy)(constants, state.data(), 0)[0];
    };
    const double potential = energy_at({});
    const glm::dmat3 unit(1);
    glm::dmat3 mass(1);
    glm::dvec3 own(0);
    for (int i = 0; i < arms; ++i) {
      own[i] = start[2 * i + 1];
      for (int j = 0; j <= i; ++j)
        mass[i][j] = mass[j][i] = (energy_at(unit[i] + unit[j]) - energy_at(unit[i] - unit[j])) / 2;
    }
    const bool is_quadratic =
        std::abs(energy_at(5.0 * unit[0]) - potential - 12.5 * mass[0][0]) < 1e-6 * mass[0][0];
    if (!is_quadratic || !(glm::determinant(mass) > 0)) return Bounds::unknown();
    for (int i = 0; i < arms; ++i) looseness = std::max(looseness, glm::inverse(mass)[i][i]);
    lowest = std::min(lowest, potential);
    highest = std::max(highest, energy_at(own));
  }
  const double top_speed = std::sqrt(2 * (highest - lowest) * looseness);
  return {.top_speed = top_speed,
          .frequency = top_speed,
          .lowest_energy = lowest,
          .flip_energy = -never,
          .energy_scale = highest - lowest};
}

FrequencyEstimator::FrequencyEstimator(const System& system)
    : system_(system), function_(frequency_graph(system), false) {}

double FrequencyEstimator::rate(const Constants& constants, const double* start,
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
