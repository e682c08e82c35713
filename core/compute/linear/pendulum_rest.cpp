#include "core/compute/linear/pendulum_rest.hpp"

#include <Eigen/Eigenvalues>

#include "core/base/error.hpp"
#include "core/base/progress.hpp"
#include "core/compute/linear/big_matrix.hpp"
#include "core/graph/exact_machine.hpp"
#include "core/physics/models/motion.hpp"
#include "core/scene/view.hpp"

namespace swingmap {
namespace {

constexpr mpfr_prec_t rest_bits = 384;
/// An eigenvalue under this share of the largest is 0.
constexpr double least_square = 1e-60;

double length_of(const BigVector& vector) {
  Big sum = 0;
  for (const Big& part : vector) sum = hypot(sum, part);
  return sum.to_double();
}

/// A pendulum's accelerations when it is released from rest, and their exact derivatives.
class Release {
  std::size_t count_;

 public:
  Release(const Model& model, const Values& values)
      : count_(model.shown_size / 2),
        program_({results_for(model)}, {Real::mpfr}),
        machine_(program_, rest_bits, {}),
        lane_(model.state_size + model.constant_count + 1, Big(0, rest_bits)) {
    BigVector exact;
    for (const double value : values) exact.emplace_back(value, rest_bits);
    model.exactly.constants(exact.data(), lane_.data() + model.state_size);
  }

  void from(const BigVector& positions) {
    stop_if_asked();
    for (std::size_t i = 0; i < count_; ++i) lane_[2 * i] = positions[i];
    machine_.step(lane_);
    for (std::size_t i = 0; i < count_; ++i) {
      accelerations[i] = machine_.result(i);
      for (std::size_t j = 0; j < count_; ++j)
        restoring[i][j] = -machine_.result((j + 1) * count_ + i);
    }
  }

  /// Newton's step, which `drag` shortens. Returns its length.
  double move(BigVector& positions, const Big& drag = 0) const {
    const BigVector step = solve(restoring, drag, accelerations);
    for (std::size_t i = 0; i < count_; ++i) positions[i] += step[i];
    return length_of(step);
  }

  /// ∂a/∂v there.
  [[nodiscard]] Eigen::MatrixXd by_speeds() const {
    const auto n = static_cast<Eigen::Index>(count_);
    return Eigen::MatrixXd::NullaryExpr(n, n, [&](Eigen::Index i, Eigen::Index j) {
      return machine_.result((n + j + 1) * n + i).to_double();
    });
  }

  BigVector accelerations = BigVector(count_, 0);
  BigMatrix restoring = BigMatrix(count_, accelerations);  ///< −∂a/∂q.

 private:
  static Exprs results_for(const Model& model) {
    const Exprs state = inputs(Op::lane, 0, model.state_size);
    const Exprs slopes = slope_graph(model, state);
    Exprs own;
    for (std::size_t i = 1; i < model.shown_size; i += 2) own.push_back(slopes[i]);
    Exprs results = own;
    for (std::size_t j = 0; j < model.shown_size; j += 2)
      results = joined(results, tangents(own, {state[j]}, {1}));
    for (std::size_t j = 1; j < model.shown_size; j += 2)
      results = joined(results, tangents(own, {state[j]}, {1}));
    return results;
  }

  Program program_;
  ExactMachine machine_;
  BigVector lane_;
};

/// Newton's method, to a rest that may be unstable.
void settle(Release& release, BigVector& at) {
  for (int round = 0; round < 40; ++round) {
    release.from(at);
    if (release.move(at) < 1e-90) break;
  }
  release.from(at);
}

/// Adds the damping. That has only real rates, unlike a magnetic or Coriolis force, which would
/// change the modes themselves.
Linearised with_braking(Linearised found, const Release& release) {
  const Eigen::MatrixXd& pushes = found.braking = -release.by_speeds();

  if (Eigen::EigenSolver<Eigen::MatrixXd>(pushes, false).eigenvalues().imag().norm() <=
      1e-6 * pushes.norm())
    return found;
  throw InputError(
      "one coordinate's speed pushes on another, as a magnetic or Coriolis force does, so there "
      "are no plain modes. Set that force to 0.");
}

std::optional<Linearised> if_stable(const Release& release, const BigVector& at) {
  const Eigensystem modes = eigensystem(release.restoring);
  const auto n = std::ssize(at);
  Linearised found{Eigen::VectorXd(n), Eigen::VectorXd(n), Eigen::MatrixXd(n, n)};
  for (Eigen::Index i = 0; i < n; ++i) {
    found.rest[i] = at[i].to_double();
    found.squares[i] = modes.values[i].to_double();
    for (Eigen::Index j = 0; j < n; ++j) found.shapes(j, i) = modes.vectors[i][j].to_double();
  }
  const double noise = least_square * found.squares.cwiseAbs().maxCoeff();
  const bool rests = length_of(release.accelerations) < 1e-40 * (1 + found.squares.norm());
  if (!(found.squares.minCoeff() >= -noise && modes.is_real && rests)) return std::nullopt;
  for (double& square : found.squares) square = square > noise ? square : 0;
  return found;
}

}  // namespace

Linearised pendulum_at_rest(const Scene& scene) {
  const Model& model = *scene.model;
  const Values values = centre_of(scene).values;
  const glm::dvec2 down = model.source(values).value_or(glm::dvec2(0, -1));
  // Arms hang, springs have their own lengths, and anything else is where it starts.
  BigVector at;
  for (std::size_t i = 0; i < model.shown_size; i += 2) {
    const Variable& own = model.variables[i];
    at.emplace_back(own.is_angle() ? std::atan2(down.x, -down.y)
                                   : (own.derived ? model.derived(i, values) : values[i]),
                    rest_bits);
  }
  // Hanging straight is a rest, once any springs have sagged.
  Release release(model, values);
  settle(release, at);
  if (auto found = if_stable(release, at)) return with_braking(*found, release);

  // It is unstable, so slide downhill. Implicit steps let stiff springs follow at once.
  for (std::size_t i = 0; i < at.size(); ++i)
    at[i] += model.variables[2 * i].derived ? 0 : 0.01 * static_cast<double>(i + 1);
  for (int round = 0; round < 300; ++round) {
    release.from(at);
    const Big softest = std::ranges::min(eigensystem(release.restoring).values);
    const double push = length_of(release.accelerations);
    release.move(at, 2 * max(-softest, 0) + 4 * push);
    if (push < 1e-9 * softest) break;
  }
  settle(release, at);
  if (auto found = if_stable(release, at)) return with_braking(*found, release);
  throw InputError("no stable rest was found, so there are no modes. {}.",
                   !model.has.arms ? "Set the coordinates near one"
                                   : "Check the masses' centres and the source's place");
}

}  // namespace swingmap
