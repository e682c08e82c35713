#include "core/scene/slice.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/graph/generic.hpp"

namespace swingmap {

std::size_t solved_speed(const Scene& scene) {
  const Model& model = *scene.model;
  const auto is_axis = [&](std::size_t i) {
    return std::ranges::count(scene.axes, model.variables[i].name) > 0;
  };
  if (!scene.solve.empty()) {
    const std::size_t named = model.index_of(scene.solve);
    if (is_axis(named))
      throw InputError(
          "{} is an axis, so it can't also be set by the energy. Solve for another speed.",
          scene.solve);
    return named;
  }
  for (std::size_t i = 0; i < model.shown_size; ++i) {
    if (model.speeds[i] && !is_axis(*model.speeds[i])) return *model.speeds[i];
  }
  throw InputError(
      "no speed is left for the energy to set. Name a variable to solve for, or choose other "
      "axes.");
}

void check_slice(const Scene& scene) {
  if (!scene.model->has.energy)
    throw InputError(
        "the {} model has no energy to hold fixed. Give it one, or leave the energy out.",
        scene.model->name);
  if (scene.model->layout != Layout::pendulum || scene.coupling.value() > 0 || scene.volume ||
      scene.precision == Precision::deep) {
    throw InputError(
        "a slice at one energy is a flat map of separate pendulums, in single or double precision. "
        "Leave out the energy, or else the volume, coupling or deep precision.");
  }
  solved_speed(scene);
}

namespace {

/// Of the parabola through these values at −1, 0 and 1.
template <class T>
T larger_root(const T& behind, const T& here, const T& ahead) {
  using namespace generic;
  const T bend = (ahead + behind) / 2 - here;
  const T slope = (ahead - behind) / 2;
  const T root = sqrt(slope * slope - 4 * bend * here);
  return if_positive(slope, -2 * here / (slope + root), (root - slope) / (2 * bend));
}

}  // namespace

Expr speed_for_energy(const Model& model, const Exprs& constants, Exprs state, std::size_t speed,
                      double energy) {
  const double reach = model.variables[speed].span / 8;
  const auto excess = [&](double value) {
    state[speed] = value;
    return model.energy(constants, state.data()) - energy;
  };
  return reach * larger_root(excess(-reach), excess(0), excess(reach));
}

double speed_for_energy(const Model& model, Values values, std::size_t speed, double energy) {
  values[speed] = 0;
  const Constants constants = model.constants(values);
  const auto excess = [&](double value) {
    values[speed] = value;
    return model.energy(constants, values.data()) - energy;
  };
  // Kinetic energy is nearly always a parabola. Where it is not, this is Muller's method.
  double guess = 0;
  double reach = model.variables[speed].span / 8;
  for (int round = 0; round < 60; ++round) {
    const double here = excess(guess);
    const double ahead = excess(guess + reach);
    const double behind = excess(guess - reach);
    if (!std::isfinite(ahead + behind)) {
      reach /= 4;
      guess *= std::isfinite(here) ? 1 : 0.8;
      continue;
    }
    const double bend = (ahead + behind) / 2 - here;
    const double move = reach * larger_root(behind, here, ahead);
    if (!std::isfinite(move)) break;
    guess += move;
    if (std::abs(excess(guess)) <= 1e-13 * (std::abs(energy) + std::abs(here) + std::abs(bend)))
      return guess;
    reach = std::min(reach, std::max(std::abs(move) / 2, 1e-4 * std::abs(guess)));
  }
  return std::nan("");
}

bool has_larger_speed(const Model& model, const Constants& constants, State state,
                      std::size_t speed) {
  const double nudge = 1e-6 * model.variables[speed].span;
  state[speed] += nudge;
  const double ahead = model.energy(constants, state.data());
  state[speed] -= 2 * nudge;
  return ahead > model.energy(constants, state.data());
}

}  // namespace swingmap
