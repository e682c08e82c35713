#include "core/compute/trace/trajectory.hpp"

#include "core/base/angles.hpp"

#include <utility>
#include "core/base/progress.hpp"
#include "core/physics/integrators/controller.hpp"
#include "core/plan/stepping/choice.hpp"

namespace swingmap {
namespace {

/// Takes one pendulum's steps. They are interpreted until compiling them would pay.
class OneStepper {
 public:
  OneStepper(const Model& model, const Values& values, const Integrator& integrator,
             const Units& units)
      : size_(model.state_size),
        constants_(model.constants(values)),
        function_(&model.memo.get(std::pair(&integrator, units), [&] {
          Stepper stepper = Stepper::on_lanes(model, integrator, true, size_, units);
          Expr error;
          stepper.error = &error;
          const Exprs after = stepper.step(inputs(Op::lane, 0, size_)).state;
          // Fixed steps leave angles unwrapped, which needs the library's sines.
          return Function(joined(after, {error}), !integrator.adapts());
        })) {}

  /// Returns the step's error.
  double step(State& state, double h, double time) const {
    Values found(size_ + 1);
    (*function_)({state, constants_, std::array{h, time}}, found.data());
    std::copy_n(found.begin(), size_, state.begin());
    return found.back();
  }

 private:
  std::size_t size_;
  Constants constants_;
  const Function* function_;
};

class FixedStepTrajectory final : public Trajectory {
 public:
  FixedStepTrajectory(const Model& model, const Values& values, const Integrator& integrator,
                      double dt)
      : stepper_(model, values, integrator, {}), dt_(dt), state_(start_state(model, values)) {}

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
                     const Integrator* integrator)
      : model_(model),
        values_(values),
        units_(model.units({&values, 1})),
        stepper_(model, values, integrator != nullptr ? *integrator : integrators::adaptive,
                 units_),
        state_(start_state(model, values)),
        turns_(model.state_size),
        control_{.tick = model.has.bounds ? 1 : 1 / model.frequency(values),
                 .tolerance = tolerance},
        // Sticking balances large forces, whose rounding is not small with the motion.
        size_(model.is_in_si_units || model.is_abrupt() ? 1 : 1e-20),
        next_contest_(integrator == nullptr && may_be_stiff(model) ? first_contest : -1) {
    control_.length = 1e-6 * control_.tick;
    if (integrator != nullptr && integrator->is_implicit) allow_for_extrapolation(control_);
    take_out_turns();
  }

  State state_at(double time) override {
    while (control_.time < time && !std::isnan(state_[0])) {
      attempt_toward(time);
      if (++attempts_ == next_contest_) try_stiff_steps();
    }
    State continuous = state_;
    for (const std::size_t i : model_.angles) continuous[i] += turns_[i] * two_pi;
    return continuous;
  }

 private:
  /// A run that needs more has met an infinite force.
  static constexpr int most_forced_steps = 100'000;
  /// So many attempts take about as long as making the other method's graph.
  static constexpr std::int64_t first_contest = 20'000;

  /// It magnifies rounding about a hundred times.
  static void allow_for_extrapolation(StepControl& control) {
    control.tolerance = std::max(control.tolerance, 1e-12);
  }

  void attempt_toward(double goal) {
    stop_if_asked();
    State next = state_;
    double error = stepper_.step(next, control_.aim_at(goal), control_.time);
    // The error allowed is small for as long as all the values are.
    double size = size_;
    for (std::size_t i = 0; i < next.size(); ++i) {
      size = std::max(size, std::min(std::abs(next[i]) / units_.of(i), 1.0));
      // A pulse is placed no better than the time is rounded.
      if (model_.has.pulses != nullptr)
        error -= 2e-16 * control_.time / control_.tried * std::abs(next[i] - state_[i]) /
                 (units_.of(i) + std::abs(next[i]));
    }
    error = std::max(error, 0.0);
    if (!control_.judge(error / size, false, 1e-14 * (1e-6 * control_.tick + control_.time)))
      return;
    control_.time = control_.end;
    size_ = size;
    state_ = next;
    take_out_turns();
    forced_steps_ += error / size > control_.tolerance ? 1 : 0;
    if (forced_steps_ == most_forced_steps || !all_finite(state_)) state_.fill(blown_up);
  }

  /// Runs a copy on by each method, and changes for good if the stiff one gets far further.
  void try_stiff_steps() {
    next_contest_ *= 2;
    AdaptiveTrajectory usual = *this;
    AdaptiveTrajectory stiff = *this;
    stiff.stepper_ = {model_, values_, integrators::stiff, units_};
    allow_for_extrapolation(stiff.control_);
    for (int attempt = 0; attempt < 50; ++attempt) {
      usual.attempt_toward(never);
      stiff.attempt_toward(never);
    }
    if (!(stiff.control_.time - control_.time > 5 * (usual.control_.time - control_.time))) return;
    stepper_ = stiff.stepper_;
    allow_for_extrapolation(control_);
    next_contest_ = -1;
  }

  void take_out_turns() {
    for (const std::size_t i : model_.angles) {
      const double within = in_one_turn(state_[i]);
      turns_[i] += std::round((std::exchange(state_[i], within) - within) / two_pi);
    }
  }

  const Model& model_;
  Values values_;
  Units units_;
  OneStepper stepper_;
  State state_;
  State turns_;
  StepControl control_;  ///< Its tick is the time in which the pendulum moves much.
  double size_;          ///< The largest value so far, in its unit, up to 1.
  int forced_steps_ = 0;
  std::int64_t attempts_ = 0;
  std::int64_t next_contest_;
};

}  // namespace

std::unique_ptr<Trajectory> adaptive_trajectory(const Model& model, const Values& values,
                                                double tolerance, const Integrator* integrator) {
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
