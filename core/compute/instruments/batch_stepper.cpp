#include "core/compute/instruments/batch_stepper.hpp"

#include "core/physics/integrators/stepper.hpp"
#include "core/physics/models/motion.hpp"
#include "core/plan/stepping/choice.hpp"

namespace swingmap {
namespace {

constexpr double instrument_tolerance = 1e-10;

Graph lane_graph(const Model& model, const Stepping& stepping, BatchStepper::Extras extras) {
  const std::size_t n = model.state_size;
  Stepper stepper = Stepper::on_lanes(model, *stepping.integrator, true, n, stepping.units);
  Expr error;
  stepper.error = &error;
  const Exprs state = inputs(Op::lane, 0, n);
  const Step step = stepper.step(state);
  Expr rate;
  if (const auto& speed = model.speeds[extras.rate_of]) {
    rate = step.state[*speed];
  } else if (!extras.tangent) {
    rate =
        flow_of(model, {step.state, stepper.constants, stepper.time + stepper.h})[extras.rate_of];
  }
  // Carrying the state lets the rates be a subroutine.
  if (!extras.tangent) return {joined(step.state, {error, rate}), n};
  const Exprs moved =
      tangents(joined(step.state, step.error), joined(state, stepper.constants),
               inputs(Op::lane, n + model.constant_count + 2, n + model.constant_count));
  // Across a jump a tangent is far rougher than the state, and sticking may leave nothing of it.
  Expr size = model.is_abrupt() ? 1000 : tiny();
  Expr own_error;
  for (std::size_t i = 0; i < moved.size(); ++i)
    (i < n ? size : own_error) =
        (i < n ? size : own_error) + abs(moved[i]) / stepping.units.of(i % n);
  return {joined(joined(step.state, {error + own_error / size, rate}), slice(moved, 0, n)), n};
}

const Routine& lane_routine(const Model& model, const Stepping& stepping, std::size_t lanes,
                            BatchStepper::Extras extras) {
  const CpuTarget& cpu = cpu_targets().front();
  const bool is_roomy = lanes * sizeof(double) >= cpu.interleaved * cpu.vector_bytes &&
                        !extras.tangent && !model.is_large();
  const std::size_t vectors = lanes == 1 ? 0 : (is_roomy ? cpu.interleaved : 1);
  const Routine& routine =
      model.memo.get(std::tuple(stepping.integrator, stepping.units, vectors, extras), [&] {
        return Routine(lane_graph(model, stepping, extras), {Real::float64, cpu.fuses}, cpu,
                       vectors);
      });
  const MayCompileHere interpreting_would_be_slower;
  routine.compile();
  return routine;
}

}  // namespace

Stepping instrument_stepping(Scene scene, double time) {
  scene.map = &maps::state;
  scene.volume.reset();
  scene.size = {std::min(scene.size.columns, 16), std::min(scene.size.rows, 16)};
  scene.precision = Precision::full;
  scene.time = Number(time);
  scene.end_time.reset();
  const View view(scene);
  if (scene.names_fixed_steps())
    return scene.dt ? Stepping{scene.integrator, *scene.dt, {}, false, view.units}
                    : Plan(scene).stepping();
  const StepDemands demands = Domain(view).demands();
  Stepping stepping = adaptive_guess(scene, view, demands);
  stepping.tolerance = scene.tolerance.value_or(Number(instrument_tolerance));
  if (scene.integrator == nullptr && is_stiff(view, demands, stepping, time))
    stepping.integrator = &integrators::stiff;
  return stepping;
}

BatchStepper::BatchStepper(const Model& model, const Stepping& stepping, std::size_t lanes,
                           Extras extras)
    : model_(model),
      size_(model.state_size),
      lanes_(lanes),
      routine_(lane_routine(model, stepping, lanes, extras)),
      pitch_((lanes + routine_.block() - 1) / routine_.block() * routine_.block()),
      inputs_((2 * (size_ + model.constant_count) + 2) * pitch_),
      results_((2 * size_ + 2) * pitch_) {
  for (std::size_t at = 0; at < inputs_.size(); at += pitch_)
    offsets_.push_back(static_cast<std::int64_t>(at));
}

void BatchStepper::put_state(std::size_t lane, const double* state) {
  put(lane, 0, {state, size_});
  for (const std::size_t i : model_.angles) inputs_[i * pitch_ + lane] = in_one_turn(state[i]);
}

void BatchStepper::run() {
  routine_.run({nullptr, inputs_.data(), offsets_.data(), results_.data(), offsets_.data(),
                static_cast<std::int64_t>(lanes_)});
}

}  // namespace swingmap
