#include "core/physics/systems/estimates.hpp"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

#include "core/base/angles.hpp"
#include "core/base/field.hpp"
#include "core/graph/rewriting.hpp"

namespace swingmap {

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
  return !system.depends_on_time && !system.events && reverses_at(0) && reverses_at(1) &&
         reverses_at(2);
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

}  // namespace swingmap
