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

/// At rest on a saddle, a nudge is (cosh t, sinh t), whose square has the integral sinh(2t) / 2.
/// This is when that passes the survival map's limit.
double saddle_survival() {
  double time = 0;
  for (int round = 0; round < 20; ++round) time = std::asinh(2e7 * std::pow(1 + time / 10, 3)) / 2;
  return time;
}

}  // namespace

const std::vector<KnownAnswer>& known_answers() {
  constexpr const char* fine = "dt = 0.001";
  constexpr const char* high = "theta1 = 2.2, theta2 = 2.6";
  constexpr const char* growth =
      "dt = 0.001\n[system]\nequations = \"x' = x\\ny' = 1 / sqrt(y)\"\nescape = ['low: x < 0', "
      "'high: x > 2']\nformula "
      "= 'y'";
  // The double pendulum's figures are SciPy's, from tests/tools/reference_values.py.
  static const std::vector<double> swung{-0.1778128115, -1.535392647, 2.4592134089, 3.2122855776};
  constexpr const char* swing = "g = 9.8, theta1 = '120deg', theta2 = '-10deg'";
  static const std::vector<KnownAnswer> answers{
      {"state", cell_of(swing, 2.5, fine), swung, 5e-3, 1e-7},
      {"adaptive", cell_of(swing, 2.5, "integrator = 'adaptive'"), swung, 2e-2, 1e-5},
      {"survival",
       cell_of("x = 0", 20, "dt = 0.001\n[system]\nequations = \"x'' = x - x^3\""),
       {saddle_survival()},
       1e-2,
       1e-3},
      {"flip", cell_of(high, 3, fine), {1.83345325}, 1e-3, 1e-6},
      {"lyapunov", cell_of("theta1 = 0.3, theta2 = 0.4", 8, fine), {0.029867}, 1e-3, 2e-6},
      // The twin falls along the separatrix.
      {"divergence",
       cell_of("g = 1, theta1 = 'pi'", 9, "model = 'simple'\ndt = 0.001\nnudge = 0.01"),
       {std::log(800 * std::tan(0.25))},
       1e-2,
       1e-4},
      // Each step of h multiplies a spring's energy by 1 − h⁶/72 + h⁸/576.
      {"energy-error",
       cell_of("x = 1", 10,
               "dt = 0.5\n[system]\nequations = \"x'' = -x\"\nenergy = \"(x^2 + x'^2) / 2\""),
       {1 - std::pow(1 - std::pow(0.5, 6) / 72 + std::pow(0.5, 8) / 576, 20)},
       1e-5,
       1e-12},
      // Whole steps see this force as 1 and half steps as −1/3, so the runs part within this step.
      {"horizon",
       cell_of("x = 0", 9,
               "dt = 0.5\n[system]\nequations = \"x' = 0.011 * cos(8 * pi * t)\"\nangles = 'x'"),
       {6.75},
       0.25,
       0.25},
      // With no gravity the arms turn as one, 30 rad in all.
      {"winding", cell_of("g = 0, omega1 = 10, omega2 = 10", 3, fine), {5, 5}, 0.1, 0.1},
      {"energy", cell_of(high, 2, fine), {-9.81 * (2 * std::cos(2.2) + std::cos(2.6))}, 1e-2, 1e-6},
      {"attractor",
       "size = '2x1'\ntime = 20\n[system]\nequations = \"x' = x - x^3\\ny' = -y\"",
       {0, 1},
       0.1,
       0.1},
      {"escape", cell_of("x = 1, y = 1", 1, growth), {std::log(2)}, 1e-4, 1e-10},
      {"exit", cell_of("x = 1, y = 1", 1, growth), {std::log(2), 1}, 1e-4, 1e-10},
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
