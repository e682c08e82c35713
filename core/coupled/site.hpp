#pragma once

// What one RK4 stage does to one site of a coupled field: a pendulum or a mass, joined to its four
// neighbours. Every engine runs exactly this, a whole stage of the field at a time.

#include "core/coupled/coupling.hpp"
#include "core/models/model_list.hpp"

namespace swingmap {

template <class Equations>
inline constexpr bool is_mass = std::is_same_v<Equations, OneMass>;

/// The coordinates, from the first, that springs join to the neighbours'.
template <class Equations>
inline constexpr std::size_t joined_coordinates = is_mass<Equations> ? 1 : Equations::angles;

/// How far a mass's spring on this side counts as stretched toward a neighbour `apart` ahead of it.
template <class T>
T working_stretch(const T* constants, std::size_t side, const T& apart) {
  const T& gap = constants[OneMass::gap];
  const T squeezed =
      side == Side::west ? larger(apart - gap, T(0.0)) : smaller(apart + gap, T(0.0));
  return if_positive(constants[OneMass::buffers], squeezed, apart);
}

/// The derivative of a site's state. `constants` are the model's and then its bonds, and
/// neighbour(side, i) is number i of a neighbour's state at the same stage.
template <class Equations, class T, class Neighbour>
std::array<T, 2 * Equations::coordinates> site_slope(const T* constants, const T* state,
                                                     const Neighbour& neighbour,
                                                     const SinCos<T>& drive) {
  const T* const bonds = constants + Equations::constant_count;
  std::array<T, joined_coordinates<Equations>> forces;
  std::array<T, 2 * Equations::coordinates> point;
  SWINGMAP_UNROLL
  for (std::size_t i = 0; i < point.size(); ++i) {
    point[i] = i % 2 == 0 && i < 2 * Equations::angles ? wrapped(state[i]) : state[i];
  }
  SWINGMAP_UNROLL
  for (std::size_t i = 0; i < forces.size(); ++i) {
    SWINGMAP_UNROLL
    for (std::size_t side = 0; side < Side::count; ++side) {
      T stretch = neighbour(side, 2 * i) - state[2 * i];
      if constexpr (is_mass<Equations>) stretch = working_stretch(constants, side, stretch);
      T pull = bonds[side] * stretch;
      if constexpr (is_mass<Equations>) {
        pull = pull + pull * (constants[OneMass::hardening] * (stretch * stretch));
        if (side == Side::west || side == Side::east) {
          const T damping = bonds[Side::count + side] * (neighbour(side, 1) - state[1]);
          // A buffer lets go rather than pull.
          const T push =
              side == Side::west ? larger(pull + damping, T(0.0)) : smaller(pull + damping, T(0.0));
          pull = if_positive(constants[OneMass::buffers],
                             if_positive(magnitude(stretch), push, T(0.0)), pull + damping);
        }
      }
      forces[i] = side == 0 ? pull : forces[i] + pull;
    }
  }
  if constexpr (is_mass<Equations>) {
    forces[0] = forces[0] + constants[OneMass::drive_sin] * drive.sin +
                constants[OneMass::drive_cos] * drive.cos;
  }
  ConstantsOf<Equations, T> own;
  SWINGMAP_UNROLL
  for (std::size_t i = 0; i < own.size(); ++i) own[i] = constants[i];
  const auto rates =
      Equations::template rates<true>(own, stage_at<Equations>(point.data()), forces);
  SWINGMAP_UNROLL
  for (std::size_t i = 0; i < Equations::coordinates; ++i) {
    point[2 * i] = state[2 * i + 1];
    point[2 * i + 1] = rates.acceleration[i];
  }
  return point;
}

/// `record` is the state at this stage, the state at the step's start, and the sum so far of the
/// state at its end. All three are alike between steps.
template <class Equations, class T, class Neighbour>
void take_stage(T* record, const T* constants, const Neighbour& neighbour,
                const StageOfStep<T>& stage) {
  constexpr std::size_t n = 2 * Equations::coordinates;
  const std::array<T, n> slope = site_slope<Equations>(constants, record, neighbour, stage.drive);
  SWINGMAP_UNROLL
  for (std::size_t i = 0; i < n; ++i) {
    T& start = record[n + i];
    T& sum = record[2 * n + i];
    sum = sum + stage.weight * slope[i];
    start = if_positive(stage.is_last, sum, start);
    record[i] = start + stage.reach * slope[i];
  }
}

/// Calls visitor(Equations{}) for a model that can be coupled.
template <class Visitor>
void visit_site(const Model& model, const Visitor& visitor) {
  if (model.layout != Layout::pendulum) return visitor(OneMass{});
  visit_equations(model, [&]<class Equations>(Equations type) {
    if constexpr (!HasInner<Equations>) visitor(type);
  });
}

}  // namespace swingmap
