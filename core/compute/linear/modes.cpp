#include "core/compute/linear/modes.hpp"

#include <Eigen/Eigenvalues>
#include <complex>

#include "core/base/error.hpp"
#include "core/compute/linear/linear_chain.hpp"
#include "core/compute/linear/mesh_rest.hpp"
#include "core/compute/linear/pendulum_rest.hpp"
#include "core/compute/linear/vibrations.hpp"

namespace swingmap {
namespace {

/// Each mode has two of the damped motion's eigenvalues: those whose vectors are most like it.
std::vector<std::vector<std::complex<double>>> damped_rates(const Linearised& found) {
  const Eigen::Index n = found.squares.size();
  const Eigen::MatrixXd shapes = found.shapes.colwise().normalized();
  Eigen::MatrixXd motion = Eigen::MatrixXd::Zero(2 * n, 2 * n);
  motion.topRightCorner(n, n) = found.squares.cwiseSqrt().asDiagonal();
  motion.bottomLeftCorner(n, n) = -motion.topRightCorner(n, n);
  motion.bottomRightCorner(n, n) = -shapes.partialPivLu().solve(found.braking * shapes);
  const Eigen::EigenSolver<Eigen::MatrixXd> solver(motion);
  const Eigen::MatrixXd weights = solver.eigenvectors().cwiseAbs2();
  // Vibrations choose first, since each takes both of a mode's places.
  std::vector<std::tuple<bool, double, Eigen::Index, Eigen::Index>> claims;
  for (Eigen::Index k = 0; k < 2 * n; ++k) {
    const double turning = solver.eigenvalues()[k].imag();
    for (Eigen::Index i = 0; i < n && turning >= 0; ++i)
      claims.emplace_back(turning == 0, -weights(i, k) - weights(n + i, k), k, i);
  }
  std::ranges::sort(claims);
  std::vector<std::vector<std::complex<double>>> rates(n);
  std::vector<bool> is_placed(2 * n);
  for (const auto& [is_real, weight, k, i] : claims) {
    if (is_placed[k] || rates[i].size() == 2) continue;
    is_placed[k] = true;
    rates[i].push_back(solver.eigenvalues()[k]);
    if (!is_real) rates[i].push_back(std::conj(rates[i].back()));
  }
  return rates;
}

void add_damping(const Linearised& found, std::vector<Mode>& modes) {
  const double rounding = 1e-13 * (found.braking.norm() + std::sqrt(found.squares.maxCoeff()));
  for (std::size_t i = 0; const auto& pair : damped_rates(found)) {
    Mode& mode = modes[i++];
    const double decay = -(pair.at(0) + pair.at(1)).real() / 2;
    mode.damped_frequency = std::abs(pair[0].imag()) / two_pi;
    if (std::abs(decay) > rounding)
      mode.damping_ratio =
          decay / (mode.frequency > 0 ? std::sqrt(std::abs(pair[0] * pair[1])) : 0);
  }
}

Modes modes_from(const Linearised& found, std::vector<std::string> names) {
  Modes result{std::move(names), {found.rest.begin(), found.rest.end()}, {}};
  for (Eigen::Index i = 0; i < found.squares.size(); ++i) {
    Eigen::VectorXd shape = found.shapes.col(i);
    // Among equals the first, whatever the rounding.
    const double largest = shape.cwiseAbs().maxCoeff();
    shape /= double(*std::find_if(shape.begin(), shape.end(), [&](double part) {
      return std::abs(part) >= (1 - 1e-9) * largest;
    }));
    for (double& part : shape) part = std::abs(part) < 1e-14 ? 0 : part;
    result.modes.push_back({std::sqrt(found.squares[i]) / two_pi, {shape.begin(), shape.end()}});
  }
  result.is_damped = !found.braking.isZero(0);
  if (result.is_damped) add_damping(found, result.modes);
  std::ranges::stable_sort(result.modes, {}, &Mode::frequency);
  return result;
}

Linearised chain_at_rest(const LinearChain& chain) {
  const auto count = static_cast<Eigen::Index>(chain.rows.size());
  const Eigen::VectorXd roots = Eigen::VectorXd::NullaryExpr(
      count, [&](Eigen::Index i) { return std::sqrt(chain.rows[i].mass); });
  // Spring i lies before mass i. A ring's last one is its first.
  const Eigen::Index springs = chain.is_ring ? count : count + 1;
  Eigen::MatrixXd stretches = Eigen::MatrixXd::Zero(springs, count);
  Eigen::VectorXd weights(count);
  for (Eigen::Index i = 0; i < count; ++i) {
    const LinearChain::Row& row = chain.rows[i];
    stretches(i, i) += std::sqrt(row.stiffness[Side::west]);
    stretches((i + 1) % springs, i) -= std::sqrt(row.stiffness[Side::east]);
    weights[i] = roots[i] * row.falling;
  }
  const Vibrations vibrations(stretches);
  Linearised found{Eigen::VectorXd::Zero(count), vibrations.squares,
                   roots.cwiseInverse().asDiagonal() * vibrations.shapes};

  found.braking = Eigen::MatrixXd::Zero(count, count);
  for (Eigen::Index i = 0; i < count; ++i) {
    const auto [west, east] = chain.rows[i].damping;
    found.braking(i, i) += chain.rows[i].drag + west + east;
    if (i > 0 || chain.is_ring) found.braking(i, (i + count - 1) % count) -= west;
    if (i + 1 < count || chain.is_ring) found.braking(i, (i + 1) % count) -= east;
  }
  // Each spring takes away one free motion, but for one that closes a loop.
  const Eigen::Index present = (stretches.rowwise().squaredNorm().array() > 0).count();
  const Eigen::Index free = count - std::min(present, springs - 1);
  found.squares.head(free).setZero();
  if (free < count && found.squares[free] < 1e-21 * found.squares.maxCoeff()) {
    throw InputError(
        "the fastest vibration is over 1e10 times as fast as the slowest, which would be lost in "
        "rounding. Soften the stiffest spring, or make one mass of the two that it joins.");
  }
  for (Eigen::Index i = free; i < count; ++i)
    found.rest += found.shapes.col(i) * vibrations.shapes.col(i).dot(weights) / found.squares[i];
  return found;
}

}  // namespace

Assignments Modes::start_of(std::size_t mode, double size) const {
  Assignments start;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const double part = size * modes.at(mode).shape[i];
    start[names[i]] = number_near(big(rest[i] + part), big(1e-9 * size));
  }
  return start;
}

Modes modes_of(const Scene& scene) {
  std::vector<std::string> names;
  if (scene.model->layout == Layout::chain) {
    const LinearChain chain(scene);
    for (std::size_t i = 0; i < chain.rows.size(); ++i) names.push_back(name_in_chain(2 * i));
    return modes_from(chain_at_rest(chain), names);
  }
  if (scene.model->layout == Layout::mesh) {
    const Linearised found = mesh_at_rest(scene);
    for (Eigen::Index i = 0; i < found.rest.size(); ++i)
      names.push_back(fmt::format("{}{}", "xyz"[i % 3], i / 3 + 1));
    return modes_from(found, names);
  }
  if (is_coupled(scene)) {
    throw InputError(
        "a whole field has too many modes to list. For a lattice try the bands command; for one "
        "pendulum, a coupling of 0.");
  }

  for (std::size_t i = 0; i < scene.model->shown_size; i += 2) {
    if (scene.model->speeds[i] != i + 1 || scene.model->depends_on_time)
      throw InputError(
          "modes need second-order equations that don't hold t. Remove any drive, and write each "
          "variable as x'' = ….");
    names.emplace_back(scene.model->variables[i].name);
  }
  return modes_from(pendulum_at_rest(scene), names);
}

}  // namespace swingmap
