#include "core/output/draw/overlays.hpp"

#include <cmath>

#include "core/output/draw/ticks.hpp"

namespace swingmap {
namespace {

constexpr int squares_a_side = 160;
constexpr Size corner_grid{squares_a_side + 1, squares_a_side + 1};

/// Marching squares: adds the segments where `heights` crosses `level`.
void add_contour(const std::vector<double>& heights, double level,
                 std::vector<Overlays::Segment>& segments) {
  constexpr std::array<Cell, 5> ring{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
  for (int row = 0; row < squares_a_side; ++row) {
    for (int column = 0; column < squares_a_side; ++column) {
      const auto height = [&](Cell at) {
        return heights[corner_grid.index_of({column + at.column, row + at.row})] - level;
      };
      Overlays::Segment segment{};
      std::size_t found = 0;
      for (std::size_t side = 0; side < 4; ++side) {
        const double from = height(ring[side]);
        const double to = height(ring[side + 1]);
        if ((from < 0) == (to < 0) || std::isnan(from + to)) continue;
        const Point along =
            glm::mix(Point(ring[side].column, ring[side].row),
                     Point(ring[side + 1].column, ring[side + 1].row), from / (from - to));
        segment.at(found++ % 2) = (Point(column, row) + along) / static_cast<float>(squares_a_side);
        if (found % 2 == 0) segments.push_back(segment);
      }
    }
  }
}

}  // namespace

Overlays trace_overlays(const Scene& scene, const Region& region) {
  Overlays overlays;
  if ((!scene.energy_contours && !scene.flip_boundary) || scene.model->layout != Layout::pendulum)
    return overlays;
  const Model& model = *scene.model;
  const Centre centre = centre_of(scene);
  std::vector<double> energies;
  std::vector<double> surpluses;
  double least = never;
  double most = -never;
  for (const auto [column, row] : cells_of(corner_grid)) {
    const glm::dvec2 offset(column - squares_a_side / 2.0, squares_a_side / 2.0 - row);
    const Values values = centre.at(region.off_centre(offset / double{squares_a_side}));
    const Constants constants = model.constants(values);
    const double energy = model.energy(constants, values.data());
    energies.push_back(energy);
    surpluses.push_back(energy - model.bounds(constants, values.data()).flip_energy);
    least = std::fmin(least, energy);
    most = std::fmax(most, energy);
  }
  // Below this the differences are rounding.
  if (!(most - least > 1e-11 * (std::abs(most) + std::abs(least)))) return overlays;
  if (scene.flip_boundary) add_contour(surpluses, 0, overlays.flip_boundary);
  if (scene.energy_contours) {
    overlays.contour_spacing = round_spacing((most - least) / 14);
    const double first = std::ceil(least / overlays.contour_spacing);
    for (int i = 0; (first + i) * overlays.contour_spacing < most; ++i) {
      add_contour(energies, (first + i) * overlays.contour_spacing, overlays.energy_contours);
    }
  }
  return overlays;
}

void draw_overlays(Canvas& canvas, Rect region, const Overlays& overlays) {
  for (const auto& [from, to] : overlays.energy_contours) {
    canvas.line(region.at(from), region.at(to), ink::text.faded(0.5F), canvas.hair());
  }
  for (const auto& [from, to] : overlays.flip_boundary) {
    canvas.line(region.at(from), region.at(to), ink::accent, 2 * canvas.hair());
  }
}

}  // namespace swingmap
