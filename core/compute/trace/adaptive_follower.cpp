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
  AdaptiveFollower(const Model& model, const Values& values)
      : model_(model), constants_(model.constants(values)), state_(start_state(model, values)) {}

  State state_at(double time) override {
    const auto equations = [&](const State& state, State& slope, double now) {
      slope = inner_derivative(model_, constants_, state, now);
    };
    while (time_ < time && !std::isnan(state_[0])) {
      const double least = 1e-14 * (1 + time_);
      step_ = std::min(step_, std::max(least, time_to_near_a_joint()));
      State inner = inner_state(model_, state_);
      // The force jumps when a bob goes right through its joint.
      const Attempt attempt = step_toward(time, least, stepper_, equations, inner, time_, step_);
      if (attempt != Attempt::rejected) state_ = outer_state(model_, inner, state_);
      if (attempt == Attempt::forced && ++forced_steps_ == most_forced_steps) state_.fill(blown_up);
      // The sines of large angles are noisy, which the step control would fight.
      for (std::size_t i = 0; i < 2 * model_.angles; i += 2) {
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
    for (std::size_t arm = 0; model_.arm_style == ArmStyle::spring && arm < model_.angles; ++arm) {
      const double* const spring = &state_[2 * (model_.angles + arm)];
      soonest = std::min(soonest, 0.2 / std::hypot(spring[1] / spring[0], state_[2 * arm + 1]));
    }
    return soonest;
  }

  using Controlled = odeint::controlled_runge_kutta<odeint::runge_kutta_fehlberg78<State>>;

  const Model& model_;
  Constants constants_;
  State state_;
  State turns_{};
  double time_ = 0;
  double step_ = 1e-9;
  int forced_steps_ = 0;
  // The small relative part only keeps the demand above rounding when values grow large.
  Controlled stepper_{Controlled::error_checker_type(1e-13, 2e-15)};
};

}  // namespace

std::unique_ptr<Follower> adaptive_follower(const Model& model, const Values& values) {
  return std::make_unique<AdaptiveFollower>(model, values);
}

}  // namespace swingmap
