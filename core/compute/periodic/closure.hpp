#pragma once

#include "core/compute/periodic/flow.hpp"
#include "core/compute/periodic/periodic_orbit.hpp"

namespace swingmap {

/// The equations that an orbit of one kind satisfies. Their unknowns, each of about size 1, are its
/// state, the logarithm of its period, and a *share* of the way through a sweep.
class Closure {
 public:
  using Vector = Eigen::VectorXd;
  using Matrix = Eigen::MatrixXd;
  enum class Kind { equilibrium, driven, free };

  /// `period` is the guess for a free orbit, and the number of periods for a driven one.
  Closure(const Scene& scene, Flow& flow, Kind kind, double period);

  struct Solution {
    Vector unknowns;
    Matrix jacobian;   ///< Of the equations by the unknowns.
    Matrix monodromy;  ///< In the state's scales. For an equilibrium, the rates' Jacobian.
    Vector heading;    ///< The rates there, in those scales.
    int rounds = 0;

    [[nodiscard]] double share() const { return unknowns[unknowns.size() - 1]; }
  };

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] Vector unknowns_at(const State& state) const;
  [[nodiscard]] Values values_at(const Vector& unknowns) const;
  [[nodiscard]] double period_at(const Vector& unknowns) const;
  /// In the state's scales, with angles taken the short way.
  [[nodiscard]] Vector gap(const double* from, const double* to) const;

  /// By Newton's method, in the shortest moves that keep square to `across`; or with none, that
  /// keep the share.
  std::optional<Solution> solve(Vector unknowns, const Vector& across = {}, int most_rounds = 40);
  /// Notes whether an orbit is one of a family, as it is if something is conserved.
  void examine(const Solution& orbit);
  /// From here on the share counts. A family is held to this orbit's energy, or else to its period.
  void sweep(const Solution& orbit, std::optional<std::size_t> variable,
             std::array<double, 2> range);

  [[nodiscard]] PeriodicOrbit orbit_of(const Solution& solution) const;
  /// The non-trivial ones. For an equilibrium, those of the time in which its fastest nudge
  /// changes.
  [[nodiscard]] Eigen::VectorXcd multipliers(const Solution& solution) const;

 private:
  struct Miss {
    Vector miss;
    Matrix monodromy;
    Vector heading;
    Vector last_heading;
  };

  std::optional<Miss> miss_at(const Vector& unknowns);
  [[nodiscard]] Vector heading_at(const Values& values, const double* state, double time) const;
  [[nodiscard]] double energy_at(const Vector& unknowns) const;
  /// By the unknowns.
  [[nodiscard]] Vector energy_gradient(const Vector& unknowns) const;

  const Model& model_;
  Flow& flow_;
  Kind kind_;
  double period_;
  Eigen::Index size_;
  Values values_;
  Vector scales_;
  bool keeps_energy_;
  bool has_family_ = false;
  std::optional<std::array<double, 2>> range_;
  std::optional<std::size_t> variable_;
  double held_ = 0;  ///< The energy, or the period's unknown.
};

/// The shortest of the best solutions. Singular values under `least` count as 0.
Closure::Vector least_squares(const Closure::Matrix& matrix, const Closure::Vector& wanted,
                              double least);

/// The solution for nearest_periodic_orbit(), with its equations.
std::pair<Closure, Closure::Solution> nearest_solution(const Scene& scene, Flow& flow,
                                                       std::optional<double> period);

}  // namespace swingmap
