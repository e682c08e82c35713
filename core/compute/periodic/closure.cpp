#include "core/compute/periodic/closure.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/SVD>

#include "core/base/error.hpp"
#include "core/compute/trace/trajectory.hpp"
#include "core/physics/models/motion.hpp"

namespace swingmap {
namespace {

/// In the state's scales. The run's own error is about a hundredth of that.
constexpr double closed_within = 1e-9;
/// A singular value that is smaller than this is rounding, and the run's error.
constexpr double least_singular = 1e-7;

Eigen::JacobiSVD<Closure::Matrix> decomposed(const Closure::Matrix& matrix) {
  return Eigen::JacobiSVD<Closure::Matrix>(matrix, Eigen::ComputeFullU | Eigen::ComputeFullV);
}

}  // namespace

Closure::Vector least_squares(const Closure::Matrix& matrix, const Closure::Vector& wanted,
                              double least) {
  auto parts = decomposed(matrix);
  parts.setThreshold(least / parts.singularValues()[0]);
  return parts.solve(wanted);
}

Closure::Closure(const Scene& scene, Flow& flow, Kind kind, double period)
    : model_(*scene.model),
      flow_(flow),
      kind_(kind),
      period_(period),
      size_(static_cast<Eigen::Index>(model_.shown_size)),
      values_(start_values(scene)),
      scales_(size_),
      keeps_energy_(model_.has.energy && !model_.depends_on_time &&
                    !model_.is_lossy(model_.constants(values_))) {
  const double tick = natural_tick(scene);
  for (std::size_t i = 0; i < model_.shown_size; ++i) {
    const bool is_speed = i > 0 && model_.speeds[i - 1] == i;
    const auto own = static_cast<Eigen::Index>(i);
    scales_[own] = is_speed ? scales_[own - 1] / tick : flow.units().of(i);
  }
}

Closure::Vector Closure::unknowns_at(const State& state) const {
  Vector unknowns = Vector::Zero(size_ + 2);
  unknowns.head(size_) = Vector::Map(state.data(), size_).cwiseQuotient(scales_);
  return unknowns;
}

Values Closure::values_at(const Vector& unknowns) const {
  Values values = values_;
  Vector::Map(values.data(), size_) = unknowns.head(size_).cwiseProduct(scales_);
  if (variable_) values[*variable_] = std::lerp((*range_)[0], (*range_)[1], unknowns[size_ + 1]);
  return values;
}

double Closure::period_at(const Vector& unknowns) const {
  if (kind_ != Kind::driven) return kind_ == Kind::free ? period_ * std::exp(unknowns[size_]) : 0;
  // A drive of no strength has no period of its own, so it takes that of the sweep's middle.
  Vector middle = unknowns;
  middle[size_ + 1] = 0.5;
  const std::optional<double> own = model_.drive_period(values_at(unknowns));
  return period_ * (own ? *own : model_.drive_period(values_at(middle)).value_or(0));
}

Closure::Vector Closure::gap(const double* from, const double* to) const {
  Vector gap = Vector::Map(to, size_) - Vector::Map(from, size_);
  for (const std::size_t i : model_.angles) gap.data()[i] = in_one_turn(gap.data()[i]);
  return gap.cwiseQuotient(scales_);
}

Closure::Vector Closure::heading_at(const Values& values, const double* state, double time) const {
  return Vector::Map(derivative(model_, model_.constants(values), state, time).data(), size_)
      .cwiseQuotient(scales_);
}

double Closure::energy_at(const Vector& unknowns) const {
  const Values values = values_at(unknowns);
  return model_.energy(model_.constants(values), values.data());
}

Closure::Vector Closure::energy_gradient(const Vector& unknowns) const {
  return Vector::NullaryExpr(size_ + 2, [&](Eigen::Index i) {
    const Vector nudge = 1e-5 * Vector::Unit(size_ + 2, i);
    return (energy_at(unknowns + nudge) - energy_at(unknowns - nudge)) / 2e-5;
  });
}

std::optional<Closure::Miss> Closure::miss_at(const Vector& unknowns) {
  const Values values = values_at(unknowns);
  const Vector heading = heading_at(values, values.data(), 0);
  const auto in_scales = [&](const Matrix& plain) -> Matrix {
    return scales_.cwiseInverse().asDiagonal() * plain * scales_.asDiagonal();
  };
  if (!heading.allFinite()) return std::nullopt;
  if (kind_ == Kind::equilibrium) {
    Matrix rates(size_, size_);
    for (Eigen::Index j = 0; j < size_; ++j) {
      State nudge(model_.state_size);
      nudge[j] = 1;
      rates.col(j) = Vector::Map(
          nudge_rate(model_, model_.constants(values), values.data(), 0, nudge.data()).data(),
          size_);
    }
    if (!rates.allFinite()) return std::nullopt;
    return Miss{period_ * heading, in_scales(rates), heading, heading};
  }
  const double period = period_at(unknowns);
  const std::optional<Flow::Arrival> end = flow_.after(values, period);
  if (!end) return std::nullopt;
  return Miss{gap(values.data(), end->state.data()), in_scales(end->jacobian), heading,
              heading_at(values, end->state.data(), period)};
}

std::optional<Closure::Solution> Closure::solve(Vector unknowns, const Vector& across,
                                                int most_rounds) {
  const Eigen::Index n = size_;
  std::optional<Miss> now = miss_at(unknowns);
  for (int round = 0; now && round < most_rounds; ++round) {
    // After the state's equations come one for the phase or period, and one for a family.
    Matrix jacobian = Matrix::Zero(n + 3, n + 2);
    Vector miss = Vector::Zero(n + 3);
    miss.head(n) = now->miss;
    jacobian.topLeftCorner(n, n) = kind_ == Kind::equilibrium
                                       ? Matrix(period_ * now->monodromy)
                                       : Matrix(now->monodromy - Matrix::Identity(n, n));
    if (kind_ == Kind::free) {
      jacobian.col(n).head(n) = period_at(unknowns) * now->last_heading;
      jacobian.row(n).head(n) = now->heading.normalized();
    } else {
      jacobian(n, n) = 1;
    }
    if (variable_) {
      constexpr double nudge = 1e-6;
      const double way = unknowns[n + 1] < 0.5 ? nudge : -nudge;
      const std::optional<Miss> beside = miss_at(unknowns + way * Vector::Unit(n + 2, n + 1));
      if (!beside) return std::nullopt;
      jacobian.col(n + 1).head(n) = (beside->miss - now->miss) / way;
    }
    if (range_ && has_family_ && keeps_energy_) {
      Vector gradient = energy_gradient(unknowns);
      if (!variable_) gradient[n + 1] = (*range_)[0] - (*range_)[1];
      const double wanted =
          variable_ ? held_ : std::lerp((*range_)[0], (*range_)[1], unknowns[n + 1]);
      miss[n + 1] = (energy_at(unknowns) - wanted) / gradient.norm();
      jacobian.row(n + 1) = gradient.normalized();
    } else if (range_ && has_family_) {
      miss[n + 1] = unknowns[n] - held_;
      jacobian(n + 1, n) = 1;
    }
    jacobian.row(n + 2) = across.size() > 0 ? across : Vector::Unit(n + 2, n + 1);
    if (!jacobian.allFinite() || !miss.allFinite()) return std::nullopt;

    Vector move = -least_squares(jacobian, miss, least_singular / 10);
    const double allowed = closed_within * (1 + 1e-3 * jacobian.norm());
    if (miss.norm() < allowed) {
      if (move.norm() < 1e-6) unknowns += move;
      return Solution{unknowns, jacobian.topRows(n + 2), now->monodromy, now->heading, round};
    }
    // A miss along the flow is the period's fault alone. A whole move would slide along any family.
    const double late = now->miss.dot(now->last_heading.normalized());
    if (kind_ == Kind::free && !range_ && std::abs(late) > 0.9 * now->miss.norm())
      move = -late / jacobian.col(n).head(n).norm() * Vector::Unit(n + 2, n);
    // Far from the orbit, a whole move may make things worse.
    move *=
        std::min({1.0, 0.3 / std::abs(move[n]), (1 + 0.5 * unknowns.head(n).norm()) / move.norm()});
    const double before = now->miss.norm();
    for (int halvings = 0;; ++halvings, move /= 2) {
      now = miss_at(unknowns + move);
      if (now && (range_ || now->miss.norm() < before)) break;
      if (halvings == 5 || range_) return std::nullopt;
    }
    unknowns += move;
    if (!range_ && std::abs(unknowns[n]) > 1) return std::nullopt;
  }
  return std::nullopt;
}

void Closure::examine(const Solution& orbit) {
  has_family_ =
      kind_ == Kind::free &&
      (keeps_energy_ ||
       decomposed(orbit.jacobian.topLeftCorner(size_, size_ + 1)).singularValues()[size_ - 1] <
           least_singular * (1 + 1e-3 * orbit.jacobian.norm()));
}

void Closure::sweep(const Solution& orbit, std::optional<std::size_t> variable,
                    std::array<double, 2> range) {
  if (!variable && !(has_family_ && keeps_energy_))
    throw InputError(
        "only a periodic orbit that keeps its energy can be followed along that. Sweep a "
        "parameter.");
  if (has_family_) held_ = keeps_energy_ ? energy_at(orbit.unknowns) : orbit.unknowns[size_];
  variable_ = variable;
  range_ = range;
}

// A nudge along the flow stays so, and one that keeps the energy keeps it. So the others are those
// of the monodromy's part that is square to the flow and to the energy's gradient.
Eigen::VectorXcd Closure::multipliers(const Solution& solution) const {
  Matrix reduced = solution.monodromy;
  if (kind_ == Kind::free) {
    Matrix trivial(size_, has_family_ ? 2 : 1);
    trivial.col(0) = solution.heading.normalized();
    if (has_family_) {
      trivial.col(1) = keeps_energy_
                           ? Vector(energy_gradient(solution.unknowns).head(size_).normalized())
                           : Vector(decomposed(solution.jacobian.topLeftCorner(size_, size_ + 1))
                                        .matrixU()
                                        .col(size_ - 1));
    }
    if (size_ <= trivial.cols()) return {};
    const Matrix rest = decomposed(trivial).matrixU().rightCols(size_ - trivial.cols());
    reduced = rest.transpose() * reduced * rest;
  }
  Eigen::VectorXcd found = Eigen::EigenSolver<Matrix>(reduced, false).eigenvalues();
  if (kind_ == Kind::equilibrium)
    found = (found / (found.cwiseAbs().maxCoeff() + 1 / period_)).array().exp();
  return found;
}

PeriodicOrbit Closure::orbit_of(const Solution& solution) const {
  PeriodicOrbit orbit{values_at(solution.unknowns), period_at(solution.unknowns)};
  for (const std::size_t i : model_.angles)
    orbit.values[i] =
        std::abs(orbit.values[i]) > pi + 1e-9 ? in_one_turn(orbit.values[i]) : orbit.values[i];
  const Eigen::VectorXcd own = multipliers(solution);
  orbit.is_stable = own.size() == 0 || own.cwiseAbs().maxCoeff() < 1 + 1e-6;
  const auto by = [](auto size) {
    return [size](std::complex<double> x) { return std::pair(size(x), x.imag()); };
  };
  if (kind_ == Kind::equilibrium) {
    const Eigen::VectorXcd rates =
        Eigen::EigenSolver<Matrix>(solution.monodromy, false).eigenvalues();
    orbit.eigenvalues.assign(rates.begin(), rates.end());
    std::ranges::sort(orbit.eigenvalues, std::greater(),
                      by([](std::complex<double> x) { return x.real(); }));
    for (const std::complex<double> rate : orbit.eigenvalues)
      orbit.multipliers.push_back(std::exp(rate));
    orbit.path = {start_state(model_, orbit.values)};
    return orbit;
  }
  orbit.multipliers.assign(own.begin(), own.end());
  std::ranges::sort(orbit.multipliers, std::greater(),
                    by([](std::complex<double> x) { return std::abs(x); }));
  orbit.path = flow_.samples(orbit.values, orbit.period,
                             kind_ == Kind::driven ? static_cast<int>(period_) : 400);
  orbit.path.pop_back();
  return orbit;
}

}  // namespace swingmap
