#include "core/compute/fitting/fit.hpp"

#include <Eigen/Dense>
#include <map>
#include <unsupported/Eigen/LevenbergMarquardt>

#include "core/base/error.hpp"
#include "core/compute/fitting/calibration.hpp"
#include "core/compute/fitting/shooting.hpp"

namespace swingmap {
namespace {

/// These bound the work of a step, which is dense.
constexpr std::size_t most_fit_pieces = 24;
constexpr std::size_t most_fit_rows = 40'000;

/// A Shooting as Eigen's solver wants it.
struct ShootingFunctor : Eigen::DenseFunctor<double> {
  explicit ShootingFunctor(Shooting& problem)
      : DenseFunctor(static_cast<int>(problem.unknowns()), static_cast<int>(problem.residuals())),
        shooting(problem) {}
  int operator()(const Eigen::VectorXd& x, Eigen::VectorXd& residuals) {
    shooting.evaluate(at = x, residuals, slopes);
    return 0;
  }
  int df(const Eigen::VectorXd& x, Eigen::MatrixXd& jacobian) {
    if (Eigen::VectorXd residuals; x != at) (*this)(x, residuals);
    jacobian = slopes;
    return 0;
  }

  Shooting& shooting;
  Eigen::VectorXd at;
  Eigen::MatrixXd slopes;
};

std::vector<std::size_t> cuts_every(const Recording& recording, double seconds) {
  constexpr std::size_t fewest_in_a_piece = 4;
  const std::vector<double>& times = recording.times;
  const std::size_t last = std::min(recording.fitted_rows, most_fit_rows) - 1;
  std::vector<std::size_t> cuts{0};
  for (std::size_t row = 1; row <= last && cuts.size() <= most_fit_pieces; ++row) {
    const bool is_due = std::floor(times[row] / seconds) > std::floor(times[cuts.back()] / seconds);
    if (row == last ||
        (is_due && row - cuts.back() >= fewest_in_a_piece && last - row >= fewest_in_a_piece))
      cuts.push_back(row);
  }
  return cuts;
}

Fit summed_up(Shooting& shooting, const Eigen::VectorXd& x, const Recording& recording,
              const std::vector<std::size_t>& free, const Model& model) {
  Eigen::VectorXd residuals;
  Eigen::MatrixXd slopes;
  shooting.evaluate(x, residuals, slopes);
  const Eigen::Index kinds = recording.values.cols();
  const Eigen::Index count = shooting.errors();
  const Eigen::VectorXd errors = residuals.head(count);
  Fit fit;
  for (Eigen::Index j = 0; j < kinds; ++j)
    fit.rms.push_back(
        std::sqrt(errors.reshaped(kinds, count / kinds).row(j).array().square().mean()));
  // Errors that follow one another, as an imperfect model's do, count as fewer.
  const double alike = std::clamp(
      errors.head(count - kinds).dot(errors.tail(count - kinds)) / (errors.squaredNorm() + 1e-300),
      0.0, 0.99);
  const double scatter = std::sqrt(
      errors.squaredNorm() / static_cast<double>(std::max<Eigen::Index>(1, count - x.size())) *
      (1 + alike) / (1 - alike));
  const Eigen::HouseholderQR<Eigen::MatrixXd> qr(slopes);
  const Eigen::VectorXd spreads = qr.matrixQR()
                                      .topRows(x.size())
                                      .triangularView<Eigen::Upper>()
                                      .solve(Eigen::MatrixXd::Identity(x.size(), x.size()))
                                      .rowwise()
                                      .norm();
  for (Eigen::Index k = 0; k < shooting.parameters(); ++k) {
    const glm::dvec2 found = shooting.parameter(k, x[k]);
    const bool is_fixed_by_data = spreads[k] * Shooting::pull < 0.03;
    fit.estimates.push_back(
        {free[k], found.x, is_fixed_by_data ? scatter * spreads[k] * std::abs(found.y) : never});
  }
  for (std::size_t i = 0; i < model.shown_size; ++i) {
    const auto at = static_cast<Eigen::Index>(free.size() + i);
    fit.estimates.push_back({i, x[at], std::isfinite(spreads[at]) ? scatter * spreads[at] : never});
  }
  return fit;
}

}  // namespace

Fit fit_to(const Recording& recording, const Scene& guess, const std::vector<std::size_t>& free,
           const Progress& progress) {
  const Model& model = *guess.model;
  const auto shown = static_cast<Eigen::Index>(model.shown_size);
  const double whole = recording.times[recording.fitted_rows - 1];
  const double tick = natural_tick(guess);
  const int halvings = std::clamp(static_cast<int>(std::ceil(std::log2(whole / tick))), 0, 30);
  Values values = centre_of(guess).values;
  Eigen::VectorXd parameters = Eigen::VectorXd::Zero(std::ssize(free));
  std::map<std::size_t, Eigen::VectorXd> starts;
  Fit best;
  for (int left = halvings; left >= 0; --left) {
    progress(static_cast<double>(halvings - left) / (halvings + 1));
    const std::vector<std::size_t> cuts = cuts_every(recording, std::ldexp(whole, -left));
    const std::span firsts = std::span(cuts).first(cuts.size() - 1);
    Eigen::VectorXd x(parameters.size() + std::ssize(firsts) * shown);
    x.head(parameters.size()) = parameters;
    double pace = 1 / tick;
    for (Eigen::Index at = parameters.size(); const std::size_t row : firsts) {
      const State near = motion_at(recording, row, model, values, 0.15 * tick).state;
      x.segment(at, shown) =
          starts.try_emplace(row, Eigen::VectorXd::Map(near.data(), shown)).first->second;
      std::copy_n(&x[at], shown, values.begin());
      pace = std::fmax(pace, std::min(model.pace(values), 300 / tick));
      at += shown;
    }
    Shooting shooting(recording, guess, free, cuts, 0.5 / pace);
    ShootingFunctor functor(shooting);
    Eigen::LevenbergMarquardt solver(functor);
    solver.setMaxfev(left == halvings || left == 0 ? 200 : 60);
    solver.setFtol(left == 0 ? 1e-10 : 1e-5);
    solver.setFactor(0.1);
    solver.minimize(x);
    Fit fit = summed_up(shooting, x, recording, free, model);
    const double rms = std::ranges::max(fit.rms);
    if (best.rms.empty() && !(rms < 1e5))
      throw InputError(
          "the guessed model blows up on this recording. Check its parameters, and the columns.");
    // Chaos has taken over from the model's imperfection.
    const double lost = 0.005 * model.variables[recording.variables[0]].span;
    if (!best.rms.empty() && !(rms < std::max(lost, 1.7 * std::ranges::max(best.rms)))) break;
    best = std::move(fit);
    best.pieces = firsts.size();
    best.rows = cuts.back() + 1;
    parameters = x.head(parameters.size());
    for (Eigen::Index k = 0; k < parameters.size(); ++k) values[free[k]] = best.estimates[k].value;
    for (Eigen::Index piece = 0; piece < std::ssize(firsts); ++piece)
      starts[firsts[piece]] = x.segment(parameters.size() + piece * shown, shown);
  }
  return best;
}

}  // namespace swingmap
