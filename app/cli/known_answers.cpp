#include "app/cli/known_answers.hpp"

#include <cmath>

#include "core/compute/runs/compute_map.hpp"
#include "core/output/formats/scene_file.hpp"

namespace swingmap::cli {
namespace {

/// One cell, at this start.
std::string cell_of(std::string_view start, double time, std::string_view more) {
  return fmt::format("size = '1x1'\nset = {{ {} }}\ntime = {}\n{}\n", start, time, more);
}

/// What a step of RK4 makes of x′ = x.
double rk4_factor(double h) { return 1 + h * (1 + h / 2 * (1 + h / 3 * (1 + h / 4))); }

}  // namespace

const std::vector<KnownAnswer>& known_answers() {
  constexpr const char* fine = "dt = 0.001";
  constexpr const char* high = "theta1 = 2.2, theta2 = 2.6";
  constexpr const char* growth =
      "dt = 0.001\n[system]\nequations = \"x' = x\\ny' = 1 / sqrt(y)\"\nescape = 'x > 2'\nformula "
      "= 'y'";
  // The double pendulum's figures are SciPy's, from tests/tools/reference_values.py.
  static const std::vector<double> swung{-0.1778128115, -1.535392647, 2.4592134089, 3.2122855776};
  constexpr const char* swing = "g = 9.8, theta1 = '120deg', theta2 = '-10deg'";
  static const std::vector<KnownAnswer> answers{
      {"state", cell_of(swing, 2.5, fine), swung, 5e-3, 1e-7},
      {"adaptive", cell_of(swing, 2.5, "integrator = 'adaptive'"), swung, 2e-2, 1e-5},
      // At rest on a saddle, a nudge's square has the integral sinh(2t) / 2.
      {"survival",
       cell_of("x = 0", 20, "[system]\nequations = \"x'' = x - x^3\""),
       {0},
       0.05,
       0.05},
      {"flip", cell_of(high, 3, fine), {1.83345325}, 1e-3, 1e-6},
      {"lyapunov", cell_of("theta1 = 0.3, theta2 = 0.4", 8, fine), {0.029867}, 1e-3, 2e-6},
      {"divergence",
       cell_of("x = 0, y = 1", 9, fmt::format("nudge = 0.01\n{}", growth)),
       {std::log(100)},
       1e-2,
       1e-2},
      // Each step of h multiplies a spring's energy by 1 − h⁶/72 + h⁸/576.
      {"energy-error",
       cell_of("x = 1", 10,
               "dt = 0.5\n[system]\nequations = \"x'' = -x\"\nenergy = \"(x^2 + x'^2) / 2\""),
       {1 - std::pow(1 - std::pow(0.5, 6) / 72 + std::pow(0.5, 8) / 576, 20)},
       1e-5,
       1e-12},
      {"horizon",
       cell_of("x = 1", 9, "dt = 0.5\n[system]\nequations = \"x' = x\""),
       {rk4_factor(0.5)},
       1e-2,
       1e-2},
      // With no gravity the arms turn as one, 30 rad in all.
      {"winding", cell_of("g = 0, omega1 = 10, omega2 = 10", 3, fine), {5, 5}, 0.1, 0.1},
      {"energy", cell_of(high, 2, fine), {-9.81 * (2 * std::cos(2.2) + std::cos(2.6))}, 1e-2, 1e-6},
      {"attractor",
       "size = '2x1'\ntime = 20\n[system]\nequations = \"x' = x - x^3\\ny' = -y\"",
       {0, 1},
       0.1,
       0.1},
      {"escape", cell_of("x = 1, y = 1", 1, growth), {std::log(2)}, 1e-4, 1e-10},
      // This one needs every digit of a quotient and a root.
      {"formula", cell_of("x = 1, y = 1", 2, growth), {std::cbrt(16)}, 1e-4, 1e-12},
  };
  return answers;
}

std::optional<double> error_share(const KnownAnswer& known, Engine& engine, bool single) {
  Scene scene = parse_scene(known.scene, "a known answer");
  if (known.name != "adaptive") scene.map = find_map(known.name);
  if (single && scene.map->needs_double) return std::nullopt;
  scene.precision = single ? Precision::single : Precision::full;
  const Plan plan(scene);
  if (!engine.obstacle(plan.kernel).empty()) return std::nullopt;
  const Field field = compute_field(plan, engine);
  double worst = 0;
  for (std::size_t i = 0; i < known.values.size(); ++i) {
    const double error = std::abs(field.values.at(i) - known.values[i]);
    worst = std::isnan(error) ? never : std::max(worst, error);
  }
  return worst / (single ? known.in_single : known.in_double);
}

}  // namespace swingmap::cli
