#include "core/base/big.hpp"
#include "core/physics/integrators/dop853_tableau.hpp"
#include "core/physics/integrators/stepper.hpp"

namespace swingmap {
namespace {

using Weights = std::array<double, dop853_table::stages>;

/// A row of the tableau. Any variable moves by h·Σ once[j]·(its slope)ⱼ. One that has a speed v
/// moves as far by h·(node·v₀ + h·Σ twice[j]·(v's slope)ⱼ), which spares the speeds of the stages.
struct TableauRow {
  double node = 0;
  Weights once{};
  Weights twice{};
};

TableauRow tableau_row(const std::array<long double, dop853_table::stages>& weights) {
  // A fixed precision, since that of long double differs between processors.
  const auto exact = [](long double entry) { return Big(entry, 64); };
  // The order conditions make several of the sums vanish, which rounding would hide.
  const auto cleaned = [](const Big& sum) { return abs(sum) < 1e-15 ? 0 : sum.to_double(); };
  TableauRow row;
  Big node(0, 64);
  for (std::size_t j = 0; j < dop853_table::stages; ++j) {
    Big twice(0, 64);
    for (std::size_t m = 0; m < dop853_table::stages; ++m)
      twice += exact(weights[m]) * exact(dop853_table::tableau[m][j]);
    node += exact(weights[j]);
    row.once[j] = exact(weights[j]).to_double();
    row.twice[j] = cleaned(twice);
  }
  row.node = cleaned(node);
  return row;
}

Step dop853_step(const Stepper& stepper, const Exprs& start) {
  const Expr& h = stepper.h;
  std::vector<Rates> stages{stepper.stage(start, 0)};
  const auto speeds = speeds_of(start, stages.front());
  const auto weighed = [&](Expr sum, const Expr& scale, const Weights& weights,
                           const auto& part_of) {
    for (std::size_t j = 0; j < stages.size(); ++j)
      sum = scale * weights[j] * part_of(stages[j]) + sum;
    return sum;
  };
  const bool adapts = stepper.integrator.adapts();
  const auto change = [&](const TableauRow& row, std::size_t i) {
    const std::size_t moved = speeds[i].value_or(i);
    const auto slope = [&](const Rates& rates) { return rates.slope[moved]; };
    if (adapts) {
      return h * (speeds[i] ? h * weighed(0, 1, row.twice, slope) + row.node * start[moved]
                            : weighed(0, 1, row.once, slope));
    }
    // With a fixed step, each weight is multiplied by its power of h outside the loop over steps.
    return speeds[i] ? weighed(h * row.node * start[moved], h * h, row.twice, slope)
                     : weighed(0, h, row.once, slope);
  };
  for (std::size_t s = 1;; ++s) {
    const TableauRow row = tableau_row(dop853_table::tableau.at(s));
    Exprs state;
    for (std::size_t i = 0; i < start.size(); ++i) state.push_back(start[i] + change(row, i));
    if (s == dop853_table::stages) {
      Step step{state, weighed(0, h, row.once, [](const Rates& rates) { return rates.power; })};
      for (std::size_t i = 0; adapts && i < start.size(); ++i)
        step.error.push_back(change(tableau_row(dop853_table::error_weights), i));
      return step;
    }
    stages.push_back(stepper.called_rates(state, row.node));
  }
}

}  // namespace

constinit const Integrator integrators::dop853{
    .name = "dop853",
    .title = "DOP853",
    .help = "Fixed steps of eighth order",
    .citation = "Prince and Dormand, 1981",
    .order = 8,
    .step = dop853_step,
    .evaluations = dop853_table::stages,
    .cost = 6,
    .radians_a_step = 0.4,
    .needs_double = true,
};

constinit const Integrator integrators::adaptive{
    .name = "adaptive",
    .title = "Adaptive",
    .help = "Each pendulum takes its own steps",
    .citation = "Hairer, Nørsett and Wanner, 1993",
    .order = 8,
    .step = dop853_step,
    .evaluations = dop853_table::stages,
    .cost = 6,
    .radians_a_step = 0.4,
    .needs_double = true,
    .fixed_form = &dop853,
};

}  // namespace swingmap
