#include "core/compute/deep/exact_run.hpp"
#include "core/compute/trace/trajectory.hpp"

namespace swingmap {
namespace {

/// Beyond those that tell the view's cells apart: the run stays true for some 40 more decades of
/// stretching.
constexpr mpfr_prec_t lasting_bits = 64;

Plan as_state_map(Plan plan) {
  plan.kernel.map = &maps::state;
  return plan;
}

class ExactTrajectory final : public Trajectory {
 public:
  explicit ExactTrajectory(const Plan& plan)
      : model_(*plan.kernel.model),
        dt_(big(plan.dt)),
        bits_(plan.tile().bits() + lasting_bits),
        run_(as_state_map(plan), plan.view.region.centre),
        state_(start_state(model_, plan.view.values)) {}

  State state_at(double time) override {
    const Moment moment = moment_at(time, dt_.to_double());
    for (; steps_ < moment.steps; ++steps_) state_ = stepped(run_, dt_);
    if (moment.rest == 0) return state_;
    ExactRun copy = run_;
    return stepped(copy, big(moment.rest));
  }

  [[nodiscard]] std::vector<Big> exact_angles() const override {
    std::vector<Big> angles;
    for (const std::size_t i : model_.watched) angles.push_back(run_.record[i]);
    return angles;
  }

 private:
  State stepped(ExactRun& run, const Big& h) const {
    std::vector<Big> no_log;
    run.advance(h, 1, bits_, no_log);
    State state(model_.state_size);
    for (std::size_t i = 0; i < model_.state_size; ++i) state[i] = run.record[i].to_double();
    if (!all_finite(state)) state.fill(blown_up);
    continue_angles(model_, state_, h.to_double(), state);
    return state;
  }

  const Model& model_;
  Big dt_;
  mpfr_prec_t bits_;
  ExactRun run_;
  State state_;
  std::int64_t steps_ = 0;
};

}  // namespace

std::unique_ptr<Trajectory> exact_trajectory(const Plan& plan) {
  return std::make_unique<ExactTrajectory>(plan);
}

}  // namespace swingmap
