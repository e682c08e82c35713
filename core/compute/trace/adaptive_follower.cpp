#include "core/compute/trace/adaptive_step.hpp"
// That comes first, for its warnings.
#include <boost/numeric/odeint/stepper/runge_kutta_fehlberg78.hpp>

#include "core/base/angles.hpp"
#include "core/compute/trace/follower.hpp"
#include "core/physics/models/motion.hpp"

namespace swingmap {
namespace {

namespace odeint = boost::numeric::odeint;

constexpr int most_forced_steps = 100'000;

class AdaptiveFollower final : public Follower {
 public:
  AdaptiveFollower(const Model& model, const Values& values, double tolerance)
      : model_(model),
        constants_(model.constants(values)),
        state_(start_state(model, values)),
        turns_(model.state_size),
        // The small relative part only keeps the demand above rounding when values grow large.
        stepper_(Controlled::error_checker_type(tolerance, 2e-15)) {}

  State state_at(double time) override {
    const auto equations = [&](const Inner& state, Inner& slope, double now) {
      const State found = inner_derivative(model_, constants_, state.data(), now);
      std::copy(found.begin(), found.end(), slope.begin());
    };
    while (time_ < time && !std::isnan(state_[0])) {
      stop_if_asked();
      const double least = 1e-14 * (1 + time_);
      step_ = std::min(step_, std::max(least, time_to_near_a_joint()));
      const State entered = inner_state(model_, state_);
      inner_.assign(entered.begin(), entered.end());
      // The force jumps when a bob goes right through its joint.
      const Attempt attempt = step_toward(time, least, stepper_, equations, inner_, time_, step_);
      if (attempt != Attempt::rejected) state_ = outer_state(model_, inner_.data(), state_);
      if (attempt == Attempt::forced && ++forced_steps_ == most_forced_steps) state_.fill(blown_up);
      // The sines of large angles are noisy, which the step control would fight.
      for (const std::size_t i : model_.angles) {
        const double turns = std::round(state_[i] / two_pi);
        state_[i] -= turns * two_pi;
        turns_[i] += turns;
      }
      if (!all_finite(state_)) state_.fill(blown_up);
    }
    State continuous = state_;
    for (std::size_t i = 0; i < continuous.size(); ++i) continuous[i] += turns_[i] * two_pi;
    return continuous;
  }

 private:
  /// Fehlberg's error estimate is blind to a force that swings round within a step.
  [[nodiscard]] double time_to_near_a_joint() const {
    double soonest = never;
    const std::size_t springs = model_.arm_style == ArmStyle::spring ? model_.angles.size() : 0;
    for (std::size_t arm = 0; arm < springs; ++arm) {
      const double* const spring = &state_[2 * (springs + arm)];
      soonest = std::min(soonest, 0.2 / std::hypot(spring[1] / spring[0], state_[2 * arm + 1]));
    }
    return soonest;
  }

  using Inner = std::vector<double>;
  using Controlled = odeint::controlled_runge_kutta<odeint::runge_kutta_fehlberg78<Inner>>;

  const Model& model_;
  Constants constants_;
  State state_;
  State turns_;
  Inner inner_;
  double time_ = 0;
  double step_ = 1e-9;
  int forced_steps_ = 0;
  Controlled stepper_;
};

}  // namespace

std::unique_ptr<Follower> adaptive_follower(const Model& model, const Values& values,
                                            double tolerance) {
  return std::make_unique<AdaptiveFollower>(model, values, tolerance);
}

}  // namespace swingmap
