#include "core/compute/linear/pendulum_rest.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>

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

/// Eigen makes its own numbers at the thread's default precision.
class RestPrecision {
 public:
  RestPrecision() { mpfr_set_default_prec(rest_bits); }
  ~RestPrecision() { mpfr_set_default_prec(before_); }
  RestPrecision(const RestPrecision&) = delete;
  RestPrecision& operator=(const RestPrecision&) = delete;

 private:
  mpfr_prec_t before_ = mpfr_get_default_prec();
};

/// A pendulum's accelerations when it is released from rest, and their exact derivatives.
class Release {
 public:
  Release(const Model& model, const Values& values)
      : count_(static_cast<Eigen::Index>(model.shown_size / 2)),
        program_({results_for(model)}, {Real::mpfr}),
        machine_(program_, rest_bits, {}),
        lane_(model.state_size + model.constant_count + 1, Big(0)) {
    const std::vector<Big> exact(values.begin(), values.end());
    model.exactly.constants(exact.data(), &lane_[model.state_size]);
  }

  void from(const BigVector& positions) {
    stop_if_asked();
    for (Eigen::Index i = 0; i < count_; ++i) lane_[2 * i] = positions[i];
    machine_.step(lane_);
    accelerations =
        BigVector::NullaryExpr(count_, [&](Eigen::Index i) { return machine_.result(i); });
    restoring = BigMatrix::NullaryExpr(count_, count_, [&](Eigen::Index i, Eigen::Index j) {
      return -machine_.result((j + 1) * count_ + i);
    });
  }

  /// ∂a/∂v there.
  [[nodiscard]] Eigen::MatrixXd by_speeds() const {
    return Eigen::MatrixXd::NullaryExpr(count_, count_, [&](Eigen::Index i, Eigen::Index j) {
      return machine_.result((count_ + j + 1) * count_ + i).to_double();
    });
  }

  BigVector accelerations;
  BigMatrix restoring;  ///< −∂a/∂q.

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

  Eigen::Index count_;
  Program program_;
  ExactMachine machine_;
  std::vector<Big> lane_;
};

/// Newton's method, to a rest that may be unstable.
void settle(Release& release, BigVector& at) {
  for (int round = 0; round < 40; ++round) {
    release.from(at);
    const BigVector move = release.restoring.colPivHouseholderQr().solve(release.accelerations);
    at += move;
    if (move.norm() < 1e-90) break;
  }
  release.from(at);
}

/// Adds the damping. That has only real rates, unlike a magnetic or Coriolis force, which would
/// change the modes themselves.
Linearised with_braking(Linearised found, const Release& release, const Model& model) {
  const Eigen::MatrixXd& pushes = found.braking = -release.by_speeds();
  if (model.system == nullptr) return found;
  if (Eigen::EigenSolver<Eigen::MatrixXd>(pushes, false).eigenvalues().imag().norm() <=
      1e-6 * pushes.norm())
    return found;
  throw InputError(
      "one coordinate's speed pushes on another, as a magnetic or Coriolis force does, so there "
      "are no plain modes. Set that force to 0.");
}

std::optional<Linearised> if_stable(const Release& release, const BigVector& at) {
  const Eigen::EigenSolver<BigMatrix> solver(release.restoring);
  if (solver.info() != Eigen::Success) return std::nullopt;
  const auto rounded = [](const Big& x) { return x.to_double(); };
  Linearised found{at.unaryExpr(rounded),
                   solver.pseudoEigenvalueMatrix().diagonal().unaryExpr(rounded),
                   solver.pseudoEigenvectors().unaryExpr(rounded)};
  const double noise = least_square * found.squares.cwiseAbs().maxCoeff();
  const double swirl = solver.pseudoEigenvalueMatrix().diagonal(1).unaryExpr(rounded).norm();
  const bool rests = release.accelerations.norm() < 1e-40 * (1 + found.squares.norm());
  if (!(found.squares.minCoeff() >= -noise && swirl <= 1e-30 * found.squares.norm() && rests))
    return std::nullopt;
  for (double& square : found.squares) square = square > noise ? square : 0;
  return found;
}

}  // namespace

Linearised pendulum_at_rest(const Scene& scene) {
  const RestPrecision precision;
  const Model& model = *scene.model;
  const Values values = centre_of(scene).values;
  const glm::dvec2 down = model.source(values).value_or(glm::dvec2(0, -1));
  BigVector at(model.shown_size / 2);
  BigVector nudge = at;
  for (Eigen::Index i = 0; i < at.size(); ++i) {
    const bool is_angle = model.variables[2 * i].is_angle();
    at[i] = is_angle ? std::atan2(down.x, -down.y)
                     : (model.system != nullptr ? values[2 * i] : model.derived(2 * i, values));
    nudge[i] = is_angle || model.system != nullptr ? 0.01 * static_cast<double>(i + 1) : 0;
  }
  // Hanging straight is a rest, once any springs have sagged.
  Release release(model, values);
  settle(release, at);
  if (auto found = if_stable(release, at)) return with_braking(*found, release, model);

  // It is unstable, so slide downhill. Implicit steps let stiff springs follow at once.
  at += nudge;
  for (int round = 0; round < 300; ++round) {
    release.from(at);
    const BigMatrix sizes =
        Eigen::EigenSolver<BigMatrix>(release.restoring, false).pseudoEigenvalueMatrix();
    const Big drag =
        2 * max(-sizes.diagonal().minCoeff(), Big(0)) + 4 * release.accelerations.norm();
    const BigMatrix dragged = release.restoring + drag * BigMatrix::Identity(at.size(), at.size());
    at += dragged.colPivHouseholderQr().solve(release.accelerations);
    if (release.accelerations.norm() < 1e-9 * sizes.diagonal().minCoeff()) break;
  }
  settle(release, at);
  if (auto found = if_stable(release, at)) return with_braking(*found, release, model);
  throw InputError("no stable rest was found, so there are no modes. {}.",
                   model.system != nullptr ? "Set the coordinates near one"
                                           : "Check the masses' centres and the source's place");
}

}  // namespace swingmap
