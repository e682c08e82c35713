#include "core/integrators/stepper.hpp"
#include "core/models/model_list.hpp"
#include "core/scene/plan.hpp"
#include "core/trace/follower.hpp"

namespace swingmap {
namespace {

template <class Equations>
class FixedStepFollower final : public Follower {
 public:
  FixedStepFollower(const Model& model, const Values& values, Method method, double dt)
      : constants_(model.constants(values)),
        method_(method),
        whole_(make_stepper<Equations>(method, true, dt, constants_)),
        state_(start_state(model, values)) {}

  State state_at(double time) override {
    const Moment moment = moment_at(time, whole_.length());
    for (; steps_ < moment.steps; ++steps_) whole_.step(state_.data());
    State state = state_;
    if (moment.rest > 0) {
      make_stepper<Equations>(method_, true, moment.rest, constants_).step(state.data());
    }
    if (!all_finite(state)) state.fill(blown_up);
    return state;
  }

 private:
  Constants constants_;
  Method method_;
  Stepper<Equations, double> whole_;
  State state_;
  std::int64_t steps_ = 0;
};

}  // namespace

std::unique_ptr<Follower> fixed_step_follower(const Model& model, const Values& values,
                                              Integrator integrator, double dt) {
  const Method method = integrator == Integrator::rk4 ? Method::rk4 : Method::dop853;
  return visit_equations(model, [&]<class Equations>(Equations) -> std::unique_ptr<Follower> {
    return std::make_unique<FixedStepFollower<Equations>>(model, values, method, dt);
  });
}

}  // namespace swingmap
