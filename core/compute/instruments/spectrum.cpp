#include "core/compute/instruments/spectrum.hpp"

#include <Eigen/Dense>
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
        stepping_(stepping),
        stepper_(model, stepping.method(), model.shown_size, {true}),
        state_(start.begin(), start.begin() + static_cast<std::ptrdiff_t>(model.state_size)),
        frame_(Eigen::MatrixXd::Identity(static_cast<Eigen::Index>(model.state_size),
                                         growths.size())) {
    for (std::size_t lane = 0; lane < model.shown_size; ++lane)
      stepper_.put_constants(lane, model.constants(start).data());
  }

  Eigen::VectorXd growths;  ///< Their logarithms.

  void advance_to(double goal) {
    const double dt = stepping_.dt.value();
    while (time_ < goal) {
      stop_if_asked();
      const double length = std::min(h_, goal - time_);
      const double error = attempt(length);
      const double ratio = stepping_.adapts() ? error / stepping_.tolerance.value() : 0;
      if (stepping_.adapts() && (length == h_ || !(ratio <= 1)))
        h_ = std::min(length * adaptive::growth_after(ratio), 8 * dt);
      attempts_left_ =
          std::min(attempts_left_ - 1 + (ratio <= 1 ? adaptive::attempts_a_tick * length / dt : 0),
                   adaptive::most_saved_attempts);
      if (ratio <= 1) accept(length == goal - time_ ? goal : time_ + length);
      if (attempts_left_ < 0 || !growths.allFinite() ||
          !(std::ranges::max(state_) - std::ranges::min(state_) < largest_typed_value)) {
        throw InputError(
            "the run blows up at t = {:.4g} s, so it has no exponents. Choose another start, or a "
            "shorter time or step.",
            time_);
      }
    }
  }

 private:
  double attempt(double length) {
    for (std::size_t lane = 0; lane < model_.shown_size; ++lane) {
      stepper_.put_state(lane, state_.data());
      stepper_.put_clock(lane, length, time_);
      stepper_.put_tangent(lane, frame_.col(static_cast<Eigen::Index>(lane)).data());
    }
    stepper_.run();
    double error = 0;
    for (std::size_t lane = 0; lane < model_.shown_size; ++lane) error += stepper_.error(lane);
    return error / static_cast<double>(model_.shown_size);
  }

  void accept(double time) {
    time_ = time;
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
  const Stepping& stepping_;
  SteeredLanes stepper_;
  State state_;
  Eigen::MatrixXd frame_;
  double time_ = 0;
  double h_ = stepping_.dt.value();
  double attempts_left_ = adaptive::most_saved_attempts;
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
