#include "core/compute/trace/trajectory.hpp"

#include "core/base/angles.hpp"

#include <utility>
#include "core/base/progress.hpp"
#include "core/physics/integrators/controller.hpp"

namespace swingmap {
namespace {

/// Takes one pendulum's steps. They are interpreted until compiling them would pay.
class OneStepper {
 public:
  OneStepper(const Model& model, const Values& values, const Integrator& integrator)
      : size_(model.state_size),
        constants_(model.constants(values)),
        function_(model.memo.get(&integrator, [&] {
          Stepper stepper = Stepper::on_lanes(model, integrator, true, size_);
          Expr error;
          stepper.error = &error;
          const Exprs after = stepper.step(inputs(Op::lane, 0, size_)).state;
          // Fixed steps leave angles unwrapped, which needs the library's sines.
          return Function(joined(after, {error}), !integrator.adapts());
        })) {}

  /// Returns the step's error.
  double step(State& state, double h, double time) const {
    Values found(size_ + 1);
    function_({state, constants_, std::array{h, time}}, found.data());
    std::copy_n(found.begin(), size_, state.begin());
    return found.back();
  }

 private:
  std::size_t size_;
  Constants constants_;
  const Function& function_;
};

class FixedStepTrajectory final : public Trajectory {
 public:
  FixedStepTrajectory(const Model& model, const Values& values, const Integrator& integrator,
                      double dt)
      : stepper_(model, values, integrator), dt_(dt), state_(start_state(model, values)) {}

  State state_at(double time) override {
    const Moment moment = moment_at(time, dt_);
    for (; steps_ < moment.steps; ++steps_)
      stepper_.step(state_, dt_, static_cast<double>(steps_) * dt_);
    State state = state_;
    if (moment.rest > 0) stepper_.step(state, moment.rest, static_cast<double>(steps_) * dt_);
    if (!all_finite(state)) state.fill(blown_up);
    return state;
  }

 private:
  OneStepper stepper_;
  double dt_;
  State state_;
  std::int64_t steps_ = 0;
};

/// Unlike a map's pendulum, it is never given up on for being slow.
class AdaptiveTrajectory final : public Trajectory {
 public:
  AdaptiveTrajectory(const Model& model, const Values& values, double tolerance,
                     const Integrator& integrator)
      : model_(model),
        stepper_(model, values, integrator),
        state_(start_state(model, values)),
        turns_(model.state_size),
        control_{.tick = model.has.bounds ? 1 : 1 / model.frequency(values),
                 .tolerance = tolerance},
        stall_(model.may_jump ? 1e-4 * control_.tick : 0),
        size_(model.is_in_si_units ? 1 : 1e-20) {
    control_.longest = model.depends_on_time ? control_.tick / 2 : never;
    control_.length = 1e-6 * control_.tick;
    take_out_turns();
  }

  [[nodiscard]] bool is_rough() const override { return is_rough_; }

  State state_at(double time) override {
    while (control_.time < time && !std::isnan(state_[0])) attempt_toward(time);
    State continuous = state_;
    for (const std::size_t i : model_.angles) continuous[i] += turns_[i] * two_pi;
    return continuous;
  }

 private:
  /// A run that needs more has met an infinite force, and not just a jump.
  static constexpr int most_forced_steps = 100'000;
  static constexpr int attempts_in_a_stall = 2000;
  static constexpr long steps_out_of_a_stall = 50;

  void attempt_toward(double goal) {
    stop_if_asked();
    const double least = least_step();
    State next = state_;
    const double error = stepper_.step(next, control_.aim_at(goal), control_.time);
    // In unknown units, the error allowed is small for as long as all the values are.
    double size = size_;
    for (const double value : next) size = std::max(size, std::min(std::abs(value), 1.0));
    if (!control_.judge(error / size, false, least)) return;
    control_.time = control_.end;
    size_ = size;
    state_ = next;
    take_out_turns();
    forced_steps_ += error / size > control_.tolerance && least != stall_ ? 1 : 0;
    if (forced_steps_ == most_forced_steps || !all_finite(state_)) state_.fill(blown_up);
  }

  void take_out_turns() {
    for (const std::size_t i : model_.angles) {
      const double within = in_one_turn(state_[i]);
      turns_[i] += std::round((std::exchange(state_[i], within) - within) / two_pi);
    }
  }

  /// Where a force jumps back and forth no step is accurate, so short ones are forced until it
  /// stops.
  double least_step() {
    smooth_steps_ = control_.length > stall_ ? smooth_steps_ + 1 : 0;
    const bool is_stalled = stalled_attempts_ == attempts_in_a_stall;
    if (is_stalled ? smooth_steps_ > steps_out_of_a_stall
                   : control_.time > stall_began_ + stall_ || stall_ == 0) {
      stall_began_ = control_.time;
      stalled_attempts_ = 0;
    }
    stalled_attempts_ = std::min(stalled_attempts_ + 1, attempts_in_a_stall);
    if (stalled_attempts_ < attempts_in_a_stall) return 1e-14 * (control_.tick + control_.time);
    is_rough_ = true;
    return control_.length = stall_;
  }

  const Model& model_;
  OneStepper stepper_;
  State state_;
  State turns_;
  StepControl control_;  ///< Its tick is the time in which the pendulum moves much.
  double stall_;         ///< Seconds; 0 if no force can jump back and forth.
  double size_;          ///< The largest value so far, up to 1.
  int forced_steps_ = 0;
  double stall_began_ = 0;
  int stalled_attempts_ = 0;
  long smooth_steps_ = 0;
  bool is_rough_ = false;
};

}  // namespace

std::unique_ptr<Trajectory> adaptive_trajectory(const Model& model, const Values& values,
                                                double tolerance, const Integrator& integrator) {
  return std::make_unique<AdaptiveTrajectory>(model, values, tolerance, integrator);
}

std::unique_ptr<Trajectory> fixed_step_trajectory(const Model& model, const Values& values,
                                                  const Integrator& integrator, double dt) {
  return std::make_unique<FixedStepTrajectory>(model, values, integrator, dt);
}

State start_state(const Model& model, const Values& values) {
  return State(values.data(), values.data() + model.state_size);
}

void continue_angles(const Model& model, const State& before, double interval, State& state) {
  for (const std::size_t i : model.angles) {
    double speed = 0;
    if (const auto& j = model.speeds[i]) {
      // The slower end is the better guide: a spring's arm whips round only for an instant.
      speed = std::abs(before[*j]) < std::abs(state[*j]) ? before[*j] : state[*j];
    }
    const double expected = before[i] + interval * speed;
    state[i] += two_pi * std::round((expected - state[i]) / two_pi);
  }
}

}  // namespace swingmap
