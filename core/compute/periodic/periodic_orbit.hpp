#pragma once

#include <complex>
#include <functional>
#include <optional>

#include "core/base/progress.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// An equilibrium or a periodic orbit of any model, stable or not.
struct PeriodicOrbit {
  Values values;      ///< A state on it, for a drive at the start of a period, and the parameters.
  double period = 0;  ///< 0 for an equilibrium.
  /// Floquet's, the largest first, without the 1 of the flow itself and that of a conserved energy.
  /// For an equilibrium they are what one second makes of a nudge.
  std::vector<std::complex<double>> multipliers = {};
  std::vector<std::complex<double>> eigenvalues = {};  ///< Of an equilibrium, in the same order.
  bool is_stable = false;
  /// Once for each period of a drive; or at an equilibrium; or else closely, all round it.
  std::vector<State> path = {};

  /// 1 if there are none.
  [[nodiscard]] double largest_multiplier() const {
    return multipliers.empty() ? 1 : std::abs(multipliers.front());
  }
};

/// The one nearest to the scene's centre, of those that Newton's method finds from there and from
/// where its motion nearly repeats. `period` is a guess, or 0 for an equilibrium. Throws InputError
/// or Failure.
PeriodicOrbit nearest_periodic_orbit(const Scene& scene, std::optional<double> period);

/// What happens to an orbit as a parameter changes.
enum class Bifurcation { none, fold, doubling, torus, branch, hopf };
inline constexpr std::array bifurcation_names{"", "fold", "doubling", "torus", "branch", "hopf"};

struct Branch {
  struct Point {
    PeriodicOrbit orbit;
    double value;
    Bifurcation event = Bifurcation::none;
  };
  std::vector<Point> points;
  std::string ending;  ///< Why it stops short of the range's ends, if it does.
};

/// Follows that orbit, round any folds, while a variable or else the energy lies between two
/// values. The scene has the first. An orbit that keeps its energy is followed at that energy.
Branch follow_orbit(const Scene& scene, std::optional<double> period,
                    std::optional<std::size_t> variable, std::array<double, 2> range,
                    const Progress& progress = ignore_progress);

}  // namespace swingmap
