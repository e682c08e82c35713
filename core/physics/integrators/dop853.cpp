#include "core/base/big.hpp"
#include "core/physics/integrators/dop853_tableau.hpp"
#include "core/physics/integrators/stepper.hpp"

namespace swingmap {
namespace {

using Weights = std::array<double, dop853::stages>;

/// A row of the tableau. Any variable moves by h·Σ once[j]·(its slope)ⱼ. One that has a speed v
/// moves as far by h·(node·v₀ + h·Σ twice[j]·(v's slope)ⱼ), which spares the speeds of the stages.
struct TableauRow {
  double node = 0;
  Weights once{};
  Weights twice{};
};

TableauRow tableau_row(std::size_t s) {
  // A fixed precision, since that of long double differs between processors.
  const auto entry = [](std::size_t row, std::size_t j) {
    return Big(dop853::tableau[row][j], 64);
  };
  TableauRow row;
  Big node(0, 64);
  for (std::size_t j = 0; j < s; ++j) {
    Big twice(0, 64);
    for (std::size_t m = 0; m < s; ++m) twice += entry(s, m) * entry(m, j);
    node += entry(s, j);
    row.once[j] = entry(s, j).toDouble();
    // The order conditions make several of these vanish, which rounding would hide.
    row.twice[j] = abs(twice) < 1e-15 ? 0 : twice.toDouble();
  }
  row.node = node.toDouble();
  return row;
}

}  // namespace

Step dop853_step(const Stepper& stepper, const Exprs& start) {
  const Expr& h = stepper.h;
  std::vector<Rates> stages{stepper.rates(start, 0)};
  const auto speeds = speeds_of(start, stages.front());
  // Each weight is multiplied by its power of h once, outside the loop over steps.
  const auto weighed = [&](Expr sum, const Expr& scale, const Weights& weights,
                           const auto& part_of) {
    for (std::size_t j = 0; j < stages.size(); ++j)
      sum = scale * weights[j] * part_of(stages[j]) + sum;
    return sum;
  };
  for (std::size_t s = 1;; ++s) {
    const TableauRow row = tableau_row(s);
    Exprs state;
    for (std::size_t i = 0; i < start.size(); ++i) {
      const std::size_t moved = speeds[i].value_or(i);
      const auto slope = [&](const Rates& rates) { return rates.slope[moved]; };
      const Expr change = speeds[i] ? weighed(h * row.node * start[moved], h * h, row.twice, slope)
                                    : weighed(0, h, row.once, slope);
      state.push_back(start[i] + change);
    }
    if (s == dop853::stages) {
      return {state, weighed(0, h, row.once, [](const Rates& rates) { return rates.power; })};
    }
    const Exprs found = as_subroutine(state, [&](const Exprs& arguments) {
      const Rates rates = stepper.rates(arguments, row.node);
      return joined(rates.slope, {rates.power});
    });
    stages.push_back({slice(found, 0, state.size()), found.back()});
  }
}

}  // namespace swingmap
