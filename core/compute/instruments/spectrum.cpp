#include "core/compute/instruments/spectrum.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <numeric>

#include "core/base/error.hpp"
#include "core/compute/records/records.hpp"
#include "core/physics/models/motion.hpp"

namespace swingmap {
namespace {

constexpr int stretches_of_a_run = 16;
constexpr int looks_a_stretch = 32;

/// A state, and tangents that are kept square to each other, in the variables' units.
class TangentFrame {
 public:
  TangentFrame(const Model& model, const Values& start, const Stepping& stepping)
      : growths(Eigen::VectorXd::Zero(static_cast<Eigen::Index>(model.shown_size))),
        control(control_for(stepping)),
        model_(model),
        stepping_(stepping),
        constants_(model.constants(start)),
        stepper_(model, stepping, model.shown_size, {true}),
        state_(start.begin(), start.begin() + static_cast<std::ptrdiff_t>(model.state_size)),
        frame_(
            Eigen::MatrixXd::Identity(static_cast<Eigen::Index>(model.state_size), growths.size())),
        rates_(growths) {
    for (std::size_t lane = 0; lane < model.shown_size; ++lane)
      stepper_.put_constants(lane, constants_.data());
    if (!stepping.integrator->is_implicit && !stepping.units.skews_nudge) return;
    // The first must find the direction that grows most, and so lie along no special one.
    const Units skewed{.skews_nudge = true};
    for (Eigen::Index i = 0; i < frame_.rows(); ++i) frame_(i, 0) = model.nudge_along(i, skewed);
    for (Eigen::Index j = 0; j < frame_.cols(); ++j) make_square(j);
  }

  Eigen::VectorXd growths;  ///< Their logarithms; −∞ for one that a sticking motion has wiped out.
  StepControl control;
  double attempts = 0;

  void advance_to(double goal) {
    while (control.time < goal) {
      stop_if_asked();
      ++attempts;
      if (control.judge(attempt(control.aim_at(goal)))) accept();
      if (control.attempts_left < 0 || !frame_.allFinite() ||
          !is_within_limits(stepping_.units, state_)) {
        throw InputError(
            "the run blows up at t = {:.4g} s, so it has no exponents. Choose another start.",
            control.time);
      }
    }
  }

 private:
  [[nodiscard]] State nudge_of(Eigen::Index j) const {
    State nudge(state_.size());
    for (Eigen::Index i = 0; i < frame_.rows(); ++i)
      nudge[i] = frame_(i, j) * stepping_.units.of(i);
    return nudge;
  }

  double attempt(double length) {
    for (std::size_t lane = 0; lane < model_.shown_size; ++lane) {
      stepper_.put_state(lane, state_.data());
      stepper_.put_clock(lane, length, control.time);
      stepper_.put_tangent(lane, nudge_of(static_cast<Eigen::Index>(lane)).data());
    }
    stepper_.run();
    const std::size_t lanes = stepping_.integrator->is_implicit ? 1 : model_.shown_size;
    double error = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) error += stepper_.error(lane);
    return error / static_cast<double>(lanes);
  }

  void accept() {
    control.time = control.end;
    // It would overflow as it grew, and the tangents do not depend on it.
    for (std::size_t i = 0; i < state_.size(); ++i)
      state_[i] = model_.is_linear ? 0 : stepper_.after(0, i);
    for (Eigen::Index j = 0; j < frame_.cols(); ++j) {
      for (Eigen::Index i = 0; i < frame_.rows(); ++i)
        frame_(i, j) = stepper_.tangent(j, i) / stepping_.units.of(i);
      const double growth = portable::log(make_square(j));
      growths[j] += stepping_.integrator->is_implicit ? with_fast_decay(j, growth) : growth;
    }
  }

  /// Returns what is left of its length. If that is only rounding, it is 0, and the tangent is new.
  double make_square(Eigen::Index j) {
    auto tangent = frame_.col(j);
    for (Eigen::Index axis = 0;; ++axis) {
      for (Eigen::Index k = 0; k < j; ++k) tangent -= tangent.dot(frame_.col(k)) * frame_.col(k);
      const double left = tangent.norm();
      if (!(left < (axis == 0 ? 1e-11 : 0.1)) || axis == frame_.rows()) {
        tangent.normalize();
        return axis == 0 ? left : 0;
      }
      tangent = Eigen::VectorXd::Unit(frame_.rows(), axis);
    }
  }

  /// A stiff step damps what decays within it, but not by the right factor. The rate at which that
  /// direction shrinks at the step's two ends gives it instead.
  double with_fast_decay(Eigen::Index j, double growth) {
    const State rate =
        nudge_rate(model_, constants_, state_.data(), control.time, nudge_of(j).data());
    double now = 0;
    for (Eigen::Index i = 0; i < frame_.rows(); ++i)
      now += frame_(i, j) * rate[i] / stepping_.units.of(i);
    const double by_rates = control.tried * (std::exchange(rates_[j], now) + now) / 2;
    return j > 0 && by_rates < -1 ? by_rates : growth;
  }

  const Model& model_;
  const Stepping& stepping_;
  Constants constants_;
  BatchStepper stepper_;
  State state_;
  Eigen::MatrixXd frame_;
  Eigen::VectorXd rates_;
};

/// Takes the frame on through a transient until `from`, and measures it from there.
Spectrum measured_spectrum(TangentFrame& frame, double from, double to, const Progress& progress) {
  constexpr int looks = stretches_of_a_run * looks_a_stretch;
  for (int look = 1; look <= looks; ++look) {
    frame.advance_to(from * look / looks);
    progress(frame.control.time / to);
  }
  frame.growths.setZero();
  Eigen::MatrixXd growths = Eigen::MatrixXd::Zero(frame.growths.size(), looks + 1);
  for (int look = 1; look <= looks; ++look) {
    const double time = std::lerp(from, to, static_cast<double>(look) / looks);
    frame.advance_to(time);
    growths.col(look) = frame.growths;
    progress(time / to);
  }

  std::vector<Eigen::Index> order(frame.growths.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Eigen::Index i) { return -frame.growths[i]; });
  Spectrum spectrum{from, to};
  for (const Eigen::Index i : order) {
    const double exponent = spectrum.exponents.emplace_back(frame.growths[i] / (to - from));
    double scatter = 0;
    for (int look = looks_a_stretch; look <= looks; look += looks_a_stretch) {
      scatter += std::pow((growths(i, look) - growths(i, look - looks_a_stretch)) *
                                  stretches_of_a_run / (to - from) -
                              exponent,
                          2);
    }
    if (std::isinf(exponent)) scatter = 0;
    spectrum.errors.push_back(std::sqrt(scatter / (stretches_of_a_run * (stretches_of_a_run - 1))));
  }
  for (int look = 1; look <= looks; ++look) {
    const double counted = (to - from) * look / looks;
    std::vector<double>& row = spectrum.history.emplace_back(1, from + counted);
    for (const Eigen::Index i : order) row.push_back(growths(i, look) / counted);
  }
  return spectrum;
}

}  // namespace

double Spectrum::dimension() const {
  double sum = 0;
  double error = 0;
  for (std::size_t i = 0; i < exponents.size(); ++i) {
    // A nudge along a cycle changes by a bounded factor, which no number of stretches averages out.
    error = std::max(error, errors[i]);
    if (!(sum + exponents[i] >= -2 * error - 2 / (to - from)) || std::isinf(exponents[i]))
      return static_cast<double>(i) + std::max(sum, 0.0) / -exponents[i];
    sum += exponents[i];
  }
  return static_cast<double>(exponents.size());
}

Spectrum spectrum_of(const Model& model, const Values& start, const Stepping& stepping, double from,
                     double to, const Progress& progress) {
  if (!(to > from))
    throw InputError(
        "the time, {:g} s, must be later than the {:g} s that are skipped. Lengthen it.", to, from);
  TangentFrame frame(model, start, stepping);
  return measured_spectrum(frame, from, to, progress);
}

Spectrum settled_spectrum(const Model& model, const Values& start, const Stepping& stepping,
                          double skip, double length, const Progress& progress) {
  // Fewer might all lie on one slow branch of a cycle. The most take a few seconds.
  constexpr double fewest_attempts = 2e4;
  const double most_attempts =
      2e6 / (1 + static_cast<double>(model.operations * model.shown_size) / 1000);
  TangentFrame frame(model, start, stepping);
  const Progress by_attempts = [&](double /*share*/) {
    progress(std::min(1.0, frame.attempts / most_attempts));
  };
  Spectrum last = measured_spectrum(frame, skip, skip + length / 3, by_attempts);
  for (;; length *= 3) {
    const Spectrum before =
        std::exchange(last, measured_spectrum(frame, last.to, last.to + length, by_attempts));
    // An exponent of 0 is known well enough once it is tiny for a step.
    const double enough =
        std::max(0.005 * std::abs(last.exponents[0]), 2e-5 * frame.attempts / last.to);
    const bool agree =
        !(std::abs(last.exponents[0] - before.exponents[0]) > 4 * before.errors[0] + enough);
    if ((agree && last.errors[0] <= enough && frame.attempts > fewest_attempts) ||
        3 * frame.attempts > most_attempts)
      return last;
  }
}

}  // namespace swingmap
