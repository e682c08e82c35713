#include "core/physics/models/motion.hpp"

#include "core/graph/routine.hpp"

namespace swingmap {
namespace {

/// The inputs are a state, the constants and the time.
Instant input_instant(const Model& model) {
  return {inputs(Op::lane, 0, model.state_size),
          inputs(Op::lane, model.state_size, model.constant_count),
          inputs(Op::lane, model.state_size + model.constant_count, 1).front()};
}

/// Calls the function that `build` makes for this model. Each `Build` type has its own memory.
template <class Build>
State evaluated(const Model& model, const Build& build,
                std::initializer_list<std::span<const double>> arguments) {
  State result(model.state_size);
  model.memo.get(0, [&] { return Function(build(), true); })(arguments, result.data());
  return result;
}

}  // namespace

Exprs slope_graph(const Model& model, const Exprs& state) {
  Instant at = input_instant(model);
  at.state = state;
  const Dynamics& dynamics = model.dynamics;
  if (!dynamics.enter) return dynamics.rates(at).slope;
  // The chain rule, by leaving the inner coordinates with their slope as a tangent.

  at.state = dynamics.enter(state);
  return tangents(dynamics.leave(at.state, state), at.state, dynamics.rates(at).slope);
}

State derivative(const Model& model, const Constants& constants, const double* state, double time) {
  return evaluated(
      model, [&] { return slope_graph(model, input_instant(model).state); },
      {{state, model.state_size}, {constants.data(), model.constant_count}, {&time, 1}});
}

State inner_state(const Model& model, const State& state) {
  if (!model.dynamics.enter) return state;
  return evaluated(model, [&] { return model.dynamics.enter(input_instant(model).state); },
                   {state});
}

State inner_derivative(const Model& model, const Constants& constants, const double* inner,
                       double time) {
  return evaluated(
      model, [&] { return model.dynamics.rates(input_instant(model)).slope; },
      {{inner, model.state_size}, {constants.data(), model.constant_count}, {&time, 1}});
}

State outer_state(const Model& model, const double* inner, const State& before) {
  if (!model.dynamics.leave) return State(inner, inner + model.state_size);
  const std::size_t n = model.state_size;
  return evaluated(
      model, [&] { return model.dynamics.leave(inputs(Op::lane, 0, n), inputs(Op::lane, n, n)); },
      {{inner, n}, {before.data(), n}});
}

}  // namespace swingmap
