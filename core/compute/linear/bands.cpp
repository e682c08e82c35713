#include "core/compute/linear/bands.hpp"

#include <Eigen/SparseCore>

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"
#include "core/compute/linear/vibrations.hpp"
#include "core/physics/models/mass_models.hpp"

namespace swingmap {
namespace {

/// Samples to half a turn of phase, each way, before each band's ends are refined.
constexpr int band_samples = 12;

const Scene& with_masses(const Scene& scene) {
  if (scene.model->layout == Layout::chain || scene.model->layout == Layout::lattice) return scene;
  throw InputError("bands are for a repeating cell of masses. Set the model to chain or lattice.");
}

}  // namespace

Dispersion::Dispersion(const Scene& scene) : cell_(with_masses(scene)) {
  if (scene.model->layout == Layout::lattice) onsite_ = centre_of(scene).values[Lattice::onsite];
}

bool Dispersion::is_planar() const {
  return std::any_of(cell_.down.begin(), cell_.down.end(), [](double k) { return k > 0; });
}

std::vector<double> Dispersion::frequencies_at(glm::dvec2 phase) const {
  const auto count = static_cast<Eigen::Index>(cell_.masses.size());
  stop_if_asked();
  // Three springs for each mass: across, down, and to its own place. See Vibrations.
  Eigen::SparseMatrix<std::complex<double>> stretches(3 * count, count);
  const Coupling torus{cell_.size, true};
  for (const Cell cell : cells_of(cell_.size)) {
    const auto i = static_cast<Eigen::Index>(cell_.size.index_of(cell));
    stretches.coeffRef(3 * i + 2, i) = std::sqrt(onsite_ / cell_.masses[i]);
    for (const std::size_t side : {Side::east, Side::south}) {
      const auto j = static_cast<Eigen::Index>(cell_.size.index_of(torus.neighbour_of(cell, side)));
      const double k = (side == Side::east ? cell_.across : cell_.down)[i];
      // A spring that leaves the cell comes back in with Bloch's phase.
      const double turn = j > i ? 0 : pi * (side == Side::east ? phase.x : phase.y);
      const Eigen::Index spring = 3 * i + (side == Side::east ? 0 : 1);
      stretches.coeffRef(spring, i) += std::sqrt(k / cell_.masses[i]);
      stretches.coeffRef(spring, j) -= std::polar(std::sqrt(k / cell_.masses[j]), turn);
    }
  }
  const Eigen::MatrixXcd matrix = stretches.adjoint() * stretches;
  Eigen::VectorXd squares =
      Eigen::SelfAdjointEigenSolver<Eigen::MatrixXcd>(matrix, Eigen::EigenvaluesOnly).eigenvalues();
  if (squares.minCoeff() < least_sure_square * squares.maxCoeff())
    squares = Vibrations<Eigen::MatrixXcd>(stretches).squares;
  std::vector<double> hertz;
  for (const double square : squares) hertz.push_back(std::sqrt(square) / two_pi);
  return hertz;
}

/// Climbs from `near` by ever shorter steps, up for a `sign` of 1 and down for −1.
double Dispersion::extreme(std::size_t band, glm::dvec2 near, double sign) const {
  double best = frequencies_at(near)[band];
  for (double step = 0.5 / band_samples; step > 1e-7;) {
    const glm::dvec2 from = near;
    for (const Cell offset : cells_of({3, 3})) {
      const glm::dvec2 trial = from + step * glm::dvec2(offset.column - 1, offset.row - 1);
      const double value = frequencies_at(trial)[band];
      if (sign * (value - best) <= 1e-13 * best) continue;
      best = value;
      near = trial;
    }
    if (near == from) step /= 2;
  }
  return best;
}

std::vector<glm::dvec2> Dispersion::gaps(const Progress& progress) const {
  // In one dimension every band ends at a phase of 0 or π. In two, a wave and its reverse are
  // alike.
  std::vector<glm::dvec2> phases{{0, 0}, {1, 0}};
  for (const Cell cell :
       cells_of(is_planar() ? Size{band_samples + 1, 2 * band_samples} : Size{})) {
    phases.push_back(glm::dvec2(cell.column, cell.row) / double{band_samples});
  }
  std::vector<std::vector<double>> table(phases.size());
  for_each_index(phases.size(), 8, [&](std::size_t i) { table[i] = frequencies_at(phases[i]); });

  std::vector<glm::dvec2> found;
  for (std::size_t band = 0; band < cell_.masses.size(); ++band) {
    progress(static_cast<double>(band) / static_cast<double>(cell_.masses.size()));
    const auto furthest = [&](std::size_t which, double sign) {
      const auto nearer = [&](const auto& a, const auto& b) {
        return sign * a[which] < sign * b[which];
      };
      return static_cast<std::size_t>(std::max_element(table.begin(), table.end(), nearer) -
                                      table.begin());
    };
    const std::size_t bottom = furthest(band, -1);
    if (band == 0) {
      if (onsite_ > 0) found.emplace_back(0, table[bottom][0]);
      continue;
    }
    const std::size_t top = furthest(band - 1, 1);
    glm::dvec2 gap(table[top][band - 1], table[bottom][band]);
    if (is_planar() && gap.y > gap.x)
      gap = {extreme(band - 1, phases[top], 1), extreme(band, phases[bottom], -1)};
    // Bands that touch are found to within the last step of that search.
    if (gap.y - gap.x > (is_planar() ? 1e-6 : 1e-10) * gap.y) found.push_back(gap);
  }
  return found;
}

}  // namespace swingmap
