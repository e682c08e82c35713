#pragma once

#include "core/physics/systems/translator.hpp"

namespace swingmap {

/// What follows from a Lagrangian, for a state of (coordinate, speed) pairs.
struct Mechanics {
  /// One step of solving the mass matrix. That is singular where `value` vanishes beside `entry`.
  struct Pivot {
    std::size_t coordinate;
    Expr value;
    Expr entry;
  };

  Exprs accelerations;
  Expr energy;  ///< Jacobi's integral, Σ v·∂L/∂v − L.
  Expr power;   ///< The rate at which that changes.
  std::vector<Pivot> pivots;
};

/// By Lagrange's equations with Rayleigh's function, simplified if that saves work. Throws
/// SystemError.
Mechanics mechanics_of(Translator& translator, const Expr& lagrangian, const Expr& dissipation);

/// Gives the translator those rates that its equations hold on both sides, or times a factor.
/// Throws SystemError unless they appear linearly.
void solve_for_rates(Translator& translator, const Outline& outline);

}  // namespace swingmap
