#pragma once

#include "core/base/doubles.hpp"
#include "core/graph/routine.hpp"

namespace swingmap {

/// Every variable of a model, in the order of Model::variables: the start state, then parameters.
using Values = Doubles<32>;
using Constants = Doubles<24>;
using State = Doubles<8>;

/// A graph of a model's state, time and constants.
class StateGraph {
 public:
  /// Its lane inputs are the state and then the time, and its shared inputs the constants.
  StateGraph(Exprs results, std::size_t state_size, std::size_t constant_count);

  [[nodiscard]] const Exprs& results() const { return results_; }
  [[nodiscard]] Exprs operator()(const Exprs& constants, const Expr* state, const Expr& time) const;
  /// The same bits on every machine.
  [[nodiscard]] Values operator()(const Constants& constants, const double* state,
                                  double time) const;

 private:
  Exprs results_;
  std::size_t state_size_;
  std::size_t constant_count_;
  Function function_;
};

}  // namespace swingmap
