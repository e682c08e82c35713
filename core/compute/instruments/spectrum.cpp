#include "core/compute/instruments/spectrum.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <numeric>

#include "core/base/error.hpp"
#include "core/compute/records/records.hpp"

namespace swingmap {
namespace {

constexpr int stretches_of_a_run = 16;
constexpr int looks_a_stretch = 32;

class TangentFrame {
 public:
  TangentFrame(const Model& model, const Values& start, const Stepping& stepping)
      : growths(Eigen::VectorXd::Zero(static_cast<Eigen::Index>(model.shown_size))),
        model_(model),
        control_(control_for(stepping)),
        stepper_(model, *stepping.integrator, model.shown_size, {true}),
        state_(start.begin(), start.begin() + static_cast<std::ptrdiff_t>(model.state_size)),
        frame_(Eigen::MatrixXd::Identity(static_cast<Eigen::Index>(model.state_size),
                                         growths.size())) {
    for (std::size_t lane = 0; lane < model.shown_size; ++lane)
      stepper_.put_constants(lane, model.constants(start).data());
  }

  Eigen::VectorXd growths;  ///< Their logarithms.

  void advance_to(double goal) {
    while (control_.time < goal) {
      stop_if_asked();
      if (control_.judge(attempt(control_.aim_at(goal)))) accept();
      if (control_.attempts_left < 0 || !growths.allFinite() ||
          !(std::ranges::max(state_) - std::ranges::min(state_) < largest_unscaled_value)) {
        throw InputError(
            "the run blows up at t = {:.4g} s, so it has no exponents. Choose another start, or a "
            "shorter time or step.",
            control_.time);
      }
    }
  }

 private:
  double attempt(double length) {
    for (std::size_t lane = 0; lane < model_.shown_size; ++lane) {
      stepper_.put_state(lane, state_.data());
      stepper_.put_clock(lane, length, control_.time);
      stepper_.put_tangent(lane, frame_.col(static_cast<Eigen::Index>(lane)).data());
    }
    stepper_.run();
    double error = 0;
    for (std::size_t lane = 0; lane < model_.shown_size; ++lane) error += stepper_.error(lane);
    return error / static_cast<double>(model_.shown_size);
  }

  void accept() {
    control_.time = control_.end;
    for (std::size_t i = 0; i < state_.size(); ++i) state_[i] = stepper_.after(0, i);
    for (Eigen::Index j = 0; j < frame_.cols(); ++j) {
      auto tangent = frame_.col(j);
      for (Eigen::Index i = 0; i < tangent.size(); ++i) tangent[i] = stepper_.tangent(j, i);
      for (Eigen::Index k = 0; k < j; ++k) tangent -= tangent.dot(frame_.col(k)) * frame_.col(k);
      growths[j] += portable::log(tangent.norm());
      tangent.normalize();
    }
  }

  const Model& model_;
  StepControl control_;
  BatchStepper stepper_;
  State state_;
  Eigen::MatrixXd frame_;
};

}  // namespace

Spectrum spectrum_of(const Model& model, const Values& start, const Stepping& stepping, double from,
                     double to, const Progress& progress) {
  if (!(to > from))
    throw InputError(
        "the time, {:g} s, must be later than the {:g} s that are skipped. Lengthen it.", to, from);
  TangentFrame frame(model, start, stepping);
  constexpr int looks = stretches_of_a_run * looks_a_stretch;
  for (int look = 1; look <= looks; ++look) {
    frame.advance_to(from * look / looks);
    progress(from / to * look / looks);
  }
  frame.growths.setZero();
  Eigen::MatrixXd growths = Eigen::MatrixXd::Zero(frame.growths.size(), looks + 1);
  for (int look = 1; look <= looks; ++look) {
    const double time = std::lerp(from, to, static_cast<double>(look) / looks);
    frame.advance_to(time);
    growths.col(look) = frame.growths;
    progress(time / to);
  }
  std::vector<Eigen::Index> order(model.shown_size);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](Eigen::Index i) { return -frame.growths[i]; });
  Spectrum spectrum;
  for (const Eigen::Index i : order) {
    const double exponent = spectrum.exponents.emplace_back(frame.growths[i] / (to - from));
    double scatter = 0;
    for (int look = looks_a_stretch; look <= looks; look += looks_a_stretch) {
      scatter += std::pow((growths(i, look) - growths(i, look - looks_a_stretch)) *
                                  stretches_of_a_run / (to - from) -
                              exponent,
                          2);
    }
    spectrum.errors.push_back(std::sqrt(scatter / (stretches_of_a_run * (stretches_of_a_run - 1))));
  }
  for (int look = 1; look <= looks; ++look) {
    const double counted = (to - from) * look / looks;
    std::vector<double>& row = spectrum.history.emplace_back(1, from + counted);
    for (const Eigen::Index i : order) row.push_back(growths(i, look) / counted);
  }
  return spectrum;
}

}  // namespace swingmap
