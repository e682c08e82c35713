#include "core/compute/trace/follower.hpp"
#include "core/graph/routine.hpp"
#include "core/physics/integrators/stepper.hpp"
#include "core/scene/plan.hpp"

namespace swingmap {
namespace {

/// Of the state, the constants, h and the time: the state one step later, with angles unwrapped.
const Function& step_function(const Model& model, Method method) {
  return model.memo.get(method, [&] {
    const std::size_t n = model.state_size;
    const Stepper stepper = Stepper::on_lanes(model, method, true, n);
    return Function(stepper.step(inputs(Op::lane, 0, n)).state, true);
  });
}

class FixedStepFollower final : public Follower {
 public:
  FixedStepFollower(const Model& model, const Values& values, Method method, double dt)
      : model_(model),
        step_(step_function(model, method)),
        constants_(model.constants(values)),
        dt_(dt),
        state_(start_state(model, values)) {}

  State state_at(double time) override {
    const Moment moment = moment_at(time, dt_);
    for (; steps_ < moment.steps; ++steps_) step(state_, dt_);
    State state = state_;
    if (moment.rest > 0) step(state, moment.rest);
    if (!all_finite(state)) state.fill(blown_up);
    return state;
  }

 private:
  void step(State& state, double h) const {
    step_({{state.data(), model_.state_size},
           {constants_.data(), model_.constant_count},
           std::array{h, static_cast<double>(steps_) * dt_}},
          state.data());
  }

  const Model& model_;
  const Function& step_;
  Constants constants_;
  double dt_;
  State state_;
  std::int64_t steps_ = 0;
};

}  // namespace

std::unique_ptr<Follower> fixed_step_follower(const Model& model, const Values& values,
                                              Integrator integrator, double dt) {
  return std::make_unique<FixedStepFollower>(
      model, values, integrator == Integrator::rk4 ? Method::rk4 : Method::dop853, dt);
}

}  // namespace swingmap
