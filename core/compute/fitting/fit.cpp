#include "core/compute/fitting/fit.hpp"

#include <map>
#include <unsupported/Eigen/LevenbergMarquardt>

#include "core/compute/fitting/first_guess.hpp"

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
        std::sqrt(errors.reshaped(kinds, count / kinds).row(j).array().square().mean()) *
        recording.units.of(recording.variables[j]));
  // Errors that follow one another, as an imperfect model's do, count as fewer.
  const double alike = std::clamp(
      errors.head(count - kinds).dot(errors.tail(count - kinds)) / (errors.squaredNorm() + 1e-300),
      0.0, 0.99);
  const double independent =
      static_cast<double>(std::max<Eigen::Index>(1, count - x.size())) * (1 - alike) / (1 + alike);
  const double scatter = errors.norm() / std::sqrt(independent);
  const double misfit =
      residuals.head(residuals.size() - shooting.shared()).norm() / std::sqrt(shooting.rows());
  // A circle has as many errors again, across it.
  fit.levels = {
      {misfit, independent * (recording.circle ? 1 + 1.0 / static_cast<double>(kinds) : 1)}};
  fit.clock = shooting.clock(x);
  if (const std::optional<Circle>& guess = recording.circle) {
    const Eigen::RowVector3d circle = guess->radius * shooting.circle(x);
    fit.pivot = guess->pivot + circle.head<2>();
    // The errors are distances, in the guessed radius.
    fit.rms[0] *= guess->radius / circle.z();
  }
  // These are the lengths of the rows of R's inverse. The solver's own QR saves compiling another.
  const ShootingFunctor::QRSolver qr(slopes);
  Eigen::VectorXd spreads = Eigen::VectorXd::Zero(x.size());
  for (Eigen::Index k = 0; k < x.size(); ++k) {
    Eigen::VectorXd column = Eigen::VectorXd::Unit(k + 1, k);
    qr.matrixQR().topLeftCorner(k + 1, k + 1).triangularView<Eigen::Upper>().solveInPlace(column);
    for (Eigen::Index i = 0; i <= k; ++i) {
      double& spread = spreads[qr.colsPermutation().indices()[i]];
      spread = std::hypot(spread, column[i]);
    }
  }
  for (Eigen::Index k = 0; k < shooting.parameters(); ++k) {
    const glm::dvec2 found = shooting.parameter(k, x[k]);
    const bool is_fixed_by_data = spreads[k] * Shooting::pull < 0.03;
    fit.estimates.push_back(
        {free[k], found.x, is_fixed_by_data ? scatter * spreads[k] * std::abs(found.y) : never});
  }
  for (std::size_t i = 0; i < model.shown_size; ++i) {
    const auto at = shooting.shared() + static_cast<Eigen::Index>(i);
    const double unit = recording.units.of(i);
    fit.estimates.push_back(
        {i, x[at] * unit, std::isfinite(spreads[at]) ? scatter * spreads[at] * unit : never});
  }
  return fit;
}

/// Fits pieces of one length after another, each from what the last has found.
class PieceFitter {
 public:
  PieceFitter(const Recording& recording, const FitQuestion& question)
      : recording_(&recording),
        question_(&question),
        tick_(natural_tick(question.guess)),
        values_(centre_of(question.guess).values) {}

  /// `is_thorough` for the first and the last, since those between only lead the way.
  Fit fit(int halvings, bool is_thorough, double stiffness = 1) {
    const Model& model = *question_->guess.model;
    const auto shown = static_cast<Eigen::Index>(model.shown_size);
    const double whole = recording_->times[recording_->fitted_rows - 1];
    const std::vector<std::size_t> cuts = cuts_every(*recording_, std::ldexp(whole, -halvings));
    const std::span firsts = std::span(cuts).first(cuts.size() - 1);
    double frequency = 1 / tick_;
    for (const std::size_t row : firsts) {
      const State near =
          motion_at(*recording_, row, model, values_, std::max(question_->reach, 0.15 * tick_))
              .state;
      const Eigen::VectorXd& start =
          starts_.try_emplace(row, Eigen::VectorXd::Map(near.data(), shown)).first->second;
      std::copy_n(start.data(), shown, values_.begin());
      frequency = std::fmax(frequency, std::min(model.frequency(values_), 300 / tick_));
    }
    Shooting shooting(*recording_, *question_, cuts, 0.5 / frequency, stiffness);
    Eigen::VectorXd x = Eigen::VectorXd::Zero(shooting.unknowns());
    x.head(shared_.size()) = shared_;
    const auto start_of = [&](Eigen::Index piece) {
      return x.segment(shooting.shared() + piece * shown, shown);
    };
    const Eigen::VectorXd units = Eigen::VectorXd::NullaryExpr(
        shown, [&](Eigen::Index i) { return recording_->units.of(i); });
    for (Eigen::Index piece = 0; piece < std::ssize(firsts); ++piece)
      start_of(piece) = starts_[firsts[piece]].cwiseQuotient(units);
    ShootingFunctor functor(shooting);
    Eigen::LevenbergMarquardt solver(functor);
    solver.setMaxfev(is_thorough ? 200 : 60);
    solver.setFtol(halvings == 0 ? 1e-10 : 1e-5);
    solver.setFactor(0.1);
    solver.minimize(x);
    Fit found = summed_up(shooting, x, *recording_, question_->free, model);
    found.pieces = firsts.size();
    found.rows = cuts.back() + 1;
    shared_ = x.head(shooting.shared());
    for (std::size_t k = 0; k < question_->free.size(); ++k)
      values_[question_->free[k]] = found.estimates[k].value;
    for (Eigen::Index piece = 0; piece < std::ssize(firsts); ++piece)
      starts_[firsts[piece]] = start_of(piece).cwiseProduct(units);
    return found;
  }

 private:
  const Recording* recording_;
  const FitQuestion* question_;
  double tick_;
  Values values_;
  Eigen::VectorXd shared_;
  std::map<std::size_t, Eigen::VectorXd> starts_;  ///< By their rows.
};

}  // namespace

Scene Fit::applied_to(Scene guess) const {
  for (const Estimate& one : estimates)
    guess.values[std::string(guess.model->variables[one.variable].name)] = Number(one.value);
  return guess;
}

bool Fit::follows_poorly(const Recording& recording, const Model& model, std::size_t column) const {
  const double span = model.variables[recording.variables[column]].span;
  const bool needs_shortest_pieces = kept_levels == 1 && levels.size() > 1;
  return needs_shortest_pieces || rms[column] / recording.units.of(recording.variables[column]) >
                                      std::min(span / 100, recording.spread() / 4);
}

Fit fit_to(const Recording& recording, const FitQuestion& question, double shortest_piece,
           const Progress& progress, double enough) {
  const double whole = recording.times[recording.fitted_rows - 1];
  const auto halvings =
      static_cast<int>(std::clamp(std::ceil(std::log2(whole / shortest_piece)), 0.0, 30.0));
  PieceFitter fitter(recording, question);
  Fit best = fitter.fit(halvings, true);
  std::vector<Fit::Level> levels = best.levels;
  // Beyond this, chaos has taken over from the model's imperfection.
  const auto follows = [&](const Fit& fit) {
    const double lost = 0.005 * question.guess.model->variables[recording.variables[0]].span *
                        recording.units.of(recording.variables[0]);
    return std::ranges::max(fit.rms) < std::max(lost, 1.7 * std::ranges::max(best.rms));
  };
  for (int left = halvings - 1; left >= 0 && levels[0].misfit < std::min(enough, 1e5); --left) {
    progress(static_cast<double>(halvings - left) / (halvings + 1));
    const PieceFitter before = fitter;
    Fit fit = fitter.fit(left, left == 0);
    if (!follows(fit)) {
      // Chaos magnifies the jumps that were left, so they are closed first.
      fitter = before;
      fitter.fit(left + 1, false, 100);
      fit = fitter.fit(left, left == 0);
    }
    levels.push_back(fit.levels[0]);
    if (!follows(fit)) break;
    best = std::move(fit);
    best.kept_levels = levels.size();
  }
  best.levels = levels;
  return best;
}

}  // namespace swingmap
