#include "core/compute/linear/modes.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>

#include "core/base/error.hpp"
#include "core/compute/linear/linear_chain.hpp"
#include "core/physics/models/motion.hpp"

namespace swingmap {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
/// The accelerations when released from rest at some positions.
using Release = std::function<VectorXd(const VectorXd&)>;

/// −∂a/∂q, by central differences of fourth order.
MatrixXd restoring(const Release& release, const VectorXd& at, const VectorXd& steps) {
  MatrixXd matrix(at.size(), at.size());
  for (Eigen::Index j = 0; j < at.size(); ++j) {
    const VectorXd h = steps[j] * VectorXd::Unit(at.size(), j);
    matrix.col(j) =
        (release(at + 2 * h) - release(at - 2 * h) - 8 * (release(at + h) - release(at - h))) /
        (12 * steps[j]);
  }
  return matrix;
}

Modes about(const VectorXd& rest, const MatrixXd& matrix, std::vector<std::string> names) {
  const Eigen::EigenSolver<MatrixXd> solver(matrix);
  const VectorXd squares = solver.eigenvalues().real();
  const double noise = 1e-11 * squares.cwiseAbs().maxCoeff();
  if (!(squares.minCoeff() >= -noise)) {
    throw InputError(
        "no stable rest was found, so there are no modes. Check the masses' centres and the "
        "source's place.");
  }
  const MatrixXd shapes = solver.eigenvectors().real();
  Modes result{std::move(names), {rest.begin(), rest.end()}, {}};
  for (Eigen::Index i = 0; i < squares.size(); ++i) {
    VectorXd shape = shapes.col(i);
    // Among equals the first, whatever the rounding.
    const double largest = shape.cwiseAbs().maxCoeff();
    shape /= double(*std::find_if(shape.begin(), shape.end(), [&](double part) {
      return std::abs(part) >= (1 - 1e-9) * largest;
    }));
    for (double& part : shape) part = std::abs(part) < 1e-14 ? 0 : part;
    result.modes.push_back(
        {squares[i] > noise ? std::sqrt(squares[i]) / two_pi : 0, {shape.begin(), shape.end()}});
  }
  std::stable_sort(result.modes.begin(), result.modes.end(),
                   [](const Mode& a, const Mode& b) { return a.frequency < b.frequency; });
  return result;
}

Modes chain_modes(const Scene& scene) {
  const LinearChain chain(scene);
  const auto count = static_cast<Eigen::Index>(chain.rows.size());
  MatrixXd matrix = MatrixXd::Zero(count, count);
  VectorXd falling(count);
  std::vector<std::string> names;
  for (Eigen::Index i = 0; i < count; ++i) {
    for (Eigen::Index j = std::max<Eigen::Index>(i - 1, 0); j <= std::min(i + 1, count - 1); ++j) {
      matrix(i, j) = chain.rows[i].stiffness.at(j - i + 1);
    }
    falling[i] = chain.rows[i].falling;
    names.push_back(name_in_chain(2 * static_cast<std::size_t>(i)));
  }
  return about(matrix.colPivHouseholderQr().solve(falling), matrix, names);
}

Modes pendulum_modes(const Scene& scene) {
  const Model& model = *scene.model;
  const Values values = centre_of(scene).values;
  const Constants constants = model.constants(values);
  const auto count = static_cast<Eigen::Index>(model.shown_size / 2);
  const Release release = [&](const VectorXd& positions) {
    State state(model.state_size);
    for (Eigen::Index i = 0; i < count; ++i) state.at(2 * i) = positions[i];
    const State slope = derivative(model, constants, state.data(), 0);
    return VectorXd::NullaryExpr(count, [&](Eigen::Index i) { return slope.at(2 * i + 1); }).eval();
  };
  const glm::dvec2 down = model.source(values).value_or(glm::dvec2(0, -1));
  VectorXd at(count);
  VectorXd steps(count);
  std::vector<std::string> names;
  for (Eigen::Index i = 0; i < count; ++i) {
    const Variable& variable = model.variables[2 * i];
    at[i] = variable.is_angle() ? std::atan2(down.x, -down.y) : model.derived(2 * i, values);
    steps[i] = 5e-4 * (variable.is_angle() ? 1 : at[i]);
    names.emplace_back(variable.name);
  }
  const auto settle = [&] {
    for (int round = 0; round < 30; ++round)
      at += restoring(release, at, steps).colPivHouseholderQr().solve(release(at));
  };
  const auto is_stable = [&] {
    return restoring(release, at, steps).eigenvalues().real().minCoeff() >= 0;
  };
  // Hanging straight is a rest, once any springs have sagged. If it is unstable, creep downhill.
  settle();
  if (!is_stable()) {
    at += 20 * steps.cwiseProduct(VectorXd::LinSpaced(count, 1, 2));
    for (int round = 0; round < 20'000; ++round)
      at += release(at) / (2 * restoring(release, at, steps).norm() + 1e-300);
    settle();
  }
  return about(at, restoring(release, at, steps), names);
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
  if (scene.model->layout == Layout::chain) return chain_modes(scene);
  if (is_coupled(scene)) {
    throw InputError(
        "a whole field has too many modes to list. For a lattice try the bands command; for one "
        "pendulum, a coupling of 0.");
  }
  return pendulum_modes(scene);
}

}  // namespace swingmap
