#include "core/compute/periodic/flow.hpp"

#include "core/compute/instruments/section.hpp"
#include "core/compute/records/records.hpp"
#include "core/compute/trace/trajectory.hpp"

namespace swingmap {
namespace {

Stepping fine_stepping(const Scene& scene) {
  Stepping stepping = instrument_stepping(scene, 1000 * natural_tick(scene));
  if (stepping.adapts() && !scene.tolerance) stepping.tolerance = Number(1e-11);
  return stepping;
}

}  // namespace

Flow::Flow(const Scene& scene)
    : model_(scene.model),
      stepping_(fine_stepping(scene)),
      stepper_(*model_, stepping_, model_->shown_size, {true}) {}

// Each lane takes the same steps, with one column of the Jacobian as its tangent.
std::optional<Flow::Arrival> Flow::after(const Values& start, double seconds) {
  constexpr int most_attempts = 200'000;
  const std::size_t n = model_->shown_size;
  const Constants constants = model_->constants(start);
  if (!can_exist(constants) || !(seconds > 0)) return std::nullopt;
  State state = start_state(*model_, start);
  const auto size = static_cast<Eigen::Index>(state.size());
  Eigen::MatrixXd columns = Eigen::MatrixXd::Identity(size, static_cast<Eigen::Index>(n));
  StepControl control = control_for(stepping_);
  for (int attempt = 0; control.time < seconds; ++attempt) {
    stop_if_asked();
    const double h = control.aim_at(seconds);
    for (std::size_t lane = 0; lane < n; ++lane) {
      stepper_.put_state(lane, state.data());
      stepper_.put_constants(lane, constants.data());
      stepper_.put_clock(lane, h, control.time);
      stepper_.put_tangent(lane, columns.data() + lane * state.size());
    }
    stepper_.run();
    double error = stepper_.error(0);
    for (std::size_t lane = 1; lane < n; ++lane) error = std::max(error, stepper_.error(lane));
    const bool stands = control.judge(error);
    if (control.attempts_left < 0 || attempt == most_attempts) return std::nullopt;
    if (!stands) continue;
    control.time = control.end;
    for (std::size_t i = 0; i < state.size(); ++i) {
      state[i] = stepper_.after(0, i);
      for (std::size_t lane = 0; lane < n; ++lane)
        columns.data()[lane * state.size() + i] = stepper_.tangent(lane, i);
    }
    if (!is_within_limits(stepping_.units, state)) return std::nullopt;
  }
  if (!columns.allFinite()) return std::nullopt;
  return Arrival{state, columns.topRows(columns.cols())};
}

std::vector<State> Flow::samples(const Values& start, double seconds, int parts) const {
  const std::array starts{SectionStart{start, seconds / parts}};
  const std::vector<double> points =
      take_section({model_, std::nullopt, 0, seconds, stepping_}, starts).front().points;
  std::vector<State> states{start_state(*model_, start)};
  for (std::size_t at = 1; at < points.size(); at += 1 + model_->state_size)
    states.emplace_back(&points[at], points.data() + at + model_->state_size);
  return states;
}

}  // namespace swingmap
