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

}  // namespace

Exprs flow_of(const Model& model, Instant at) {
  const Dynamics& dynamics = model.dynamics;
  if (!dynamics.enter) return dynamics.rates(at).slope;
  // The chain rule, by leaving the inner coordinates with their slope as a tangent.
  const Exprs state = std::exchange(at.state, dynamics.enter(at.state));
  return tangents(dynamics.leave(at.state, state), at.state, dynamics.rates(at).slope);
}

Exprs slope_graph(const Model& model, const Exprs& state) {
  Instant at = input_instant(model);
  at.state = state;
  return flow_of(model, at);
}

State nudge_rate(const Model& model, const Constants& constants, const double* state, double time,
                 const double* nudge) {
  const std::size_t n = model.state_size;
  State rate(n);
  model.memo.get(0, [&] {
    const Exprs own = input_instant(model).state;
    return Function(
        tangents(slope_graph(model, own), own, inputs(Op::lane, n + model.constant_count + 1, n)),
        true);
  })({{state, n}, {constants.data(), model.constant_count}, {&time, 1}, {nudge, n}}, rate.data());
  return rate;
}

State derivative(const Model& model, const Constants& constants, const double* state, double time) {
  State slope(model.state_size);
  model.memo.get(0, [&] { return Function(slope_graph(model, input_instant(model).state), true); })(
      {{state, model.state_size}, {constants.data(), model.constant_count}, {&time, 1}},
      slope.data());
  return slope;
}

}  // namespace swingmap
