#include "core/compute/trace/adaptive_step.hpp"
// That comes first, for its warnings.
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_fehlberg78.hpp>

#include "core/base/angles.hpp"
#include "core/compute/trace/follower.hpp"
#include "core/physics/models/motion.hpp"
#include "core/physics/systems/system.hpp"

namespace swingmap {
namespace {

namespace odeint = boost::numeric::odeint;

constexpr int most_forced_steps = 100'000;

constexpr int attempts_in_a_stall = 2000;
constexpr long steps_out_of_a_stall = 50;

using Inner = std::vector<double>;

template <class Pair>
class AdaptiveFollower final : public Follower {
 public:
  AdaptiveFollower(const Model& model, const Values& values, double tolerance)
      : model_(model),
        constants_(model.constants(values)),
        state_(start_state(model, values)),
        turns_(model.state_size),
        tolerance_(tolerance),
        tick_(model.system != nullptr ? 1 / model.pace(values) : 1),
        stall_(model.may_jump() ? 1e-4 * tick_ : 0) {}

  [[nodiscard]] bool is_rough() const override { return is_rough_; }

  State state_at(double time) override {
    const auto equations = [&](const Inner& state, Inner& slope, double now) {
      const State found = inner_derivative(model_, constants_, state.data(), now);
      std::copy(found.begin(), found.end(), slope.begin());
    };
    while (time_ < time && !std::isnan(state_[0])) {
      stop_if_asked();
      fit_tolerance();
      const double least = least_step();
      step_ = std::min(step_, std::max(least, time_to_near_a_joint()));
      const State entered = inner_state(model_, state_);
      inner_.assign(entered.begin(), entered.end());
      // The force jumps when a bob goes right through its joint.
      const double goal = next_stop(time);
      const Attempt attempt = step_toward(goal, least, *stepper_, equations, inner_, time_, step_);
      if (attempt != Attempt::rejected) state_ = outer_state(model_, inner_.data(), state_);
      if (attempt == Attempt::forced) stepper_.reset();
      if (attempt == Attempt::forced && least != stall_ && ++forced_steps_ == most_forced_steps)
        state_.fill(blown_up);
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
  /// A long step could pass over a kick.
  double next_stop(double time) {
    if (model_.system == nullptr || !model_.system->depends_on_time) return time;
    step_ = std::min(step_, tick_ / 2);
    const double ahead = std::min(time, time_ + step_);
    const double stop = model_.extras.next_switch(constants_, time_, ahead);
    return stop < ahead ? stop : time;
  }

  /// A typed system may be in any units, so while all its values are small, so is the error
  /// allowed.
  void fit_tolerance() {
    double size = model_.system != nullptr ? 1e-20 : 1;
    for (const double value : state_) size = std::max(size, std::min(std::abs(value), 1.0));
    if (stepper_ && size < 2 * size_) return;
    size_ = std::max(size, size_);
    // The small relative part only keeps the demand above rounding when values grow large.
    stepper_.emplace(typename Controlled::error_checker_type(tolerance_ * size_, 2e-15));
  }

  /// Where a force jumps back and forth no step is accurate, so short ones are forced until it
  /// stops.
  double least_step() {
    smooth_steps_ = step_ > stall_ ? smooth_steps_ + 1 : 0;
    const bool is_stalled = stalled_attempts_ == attempts_in_a_stall;
    if (is_stalled ? smooth_steps_ > steps_out_of_a_stall
                   : time_ > stall_began_ + stall_ || stall_ == 0) {
      stall_began_ = time_;
      stalled_attempts_ = 0;
    }
    stalled_attempts_ = std::min(stalled_attempts_ + 1, attempts_in_a_stall);
    if (stalled_attempts_ < attempts_in_a_stall) return 1e-14 * (tick_ + time_);
    is_rough_ = true;
    step_ = stall_;
    return stall_;
  }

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

  using Controlled = odeint::controlled_runge_kutta<Pair>;

  const Model& model_;
  Constants constants_;
  State state_;
  State turns_;
  double tolerance_;
  double tick_;   ///< The time in which it moves much.
  double stall_;  ///< Seconds; 0 if no force can jump back and forth.
  Inner inner_;
  double time_ = 0;
  double step_ = 1e-9 * tick_;
  int forced_steps_ = 0;
  double size_ = 0;
  double stall_began_ = 0;
  int stalled_attempts_ = 0;
  long smooth_steps_ = 0;
  bool is_rough_ = false;
  std::optional<Controlled> stepper_;
};

}  // namespace

std::unique_ptr<Follower> adaptive_follower(const Model& model, const Values& values,
                                            double tolerance) {
  // Fehlberg's 7(8) pair is faster, but sees no error at all in a rate that depends on time alone.
  if (model.system != nullptr)
    return std::make_unique<AdaptiveFollower<odeint::runge_kutta_dopri5<Inner>>>(model, values,
                                                                                 tolerance);
  return std::make_unique<AdaptiveFollower<odeint::runge_kutta_fehlberg78<Inner>>>(model, values,
                                                                                   tolerance);
}

}  // namespace swingmap
