#pragma once

#include "core/scene/scene.hpp"

namespace swingmap {

// In a slice at one energy, each cell has one speed set so as to give it that energy.

/// That speed's place in the state. Throws InputError if the scene has none to set.
std::size_t solved_speed(const Scene& scene);

/// Throws InputError if a scene that has an energy can't be a slice.
void check_slice(const Scene& scene);

/// The larger value of the speed that gives the energy; NaN if none does.
double speed_for_energy(const Model& model, Values values, std::size_t speed, double energy);
/// The same, if the energy is a parabola in that speed.
Expr speed_for_energy(const Model& model, const Exprs& constants, Exprs state, std::size_t speed,
                      double energy);

/// Whether a state has the larger of the two speeds that give its energy, and so lies on a slice.
bool has_larger_speed(const Model& model, const Constants& constants, State state,
                      std::size_t speed);

}  // namespace swingmap
