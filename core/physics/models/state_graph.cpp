#include "core/physics/models/state_graph.hpp"

#include "core/graph/rewriting.hpp"

namespace swingmap {

StateGraph::StateGraph(Exprs results, std::size_t state_size, std::size_t constant_count)
    : results_(std::move(results)),
      state_size_(state_size),
      constant_count_(constant_count),
      function_(substituted(results_, inputs(Op::lane, 0, state_size + 1),
                            inputs(Op::lane, state_size + 1, constant_count)),
                false) {}

Exprs StateGraph::operator()(const Exprs& constants, const Expr* state, const Expr& time) const {
  return substituted(results_, joined({state, state + state_size_}, {time}), constants);
}

Values StateGraph::operator()(const Constants& constants, const double* state, double time) const {
  Values found(results_.size());
  function_({{state, state_size_}, {&time, 1}, {constants.data(), constant_count_}}, found.data());
  return found;
}

}  // namespace swingmap
