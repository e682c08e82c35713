#include "core/graph/elimination.hpp"
#include "core/physics/integrators/stepper.hpp"

namespace swingmap {
namespace {

constexpr int stiff_order = 6;

/// Linearly implicit Euler steps of h, h/2 and so on, extrapolated to steps of no length.
Step stiff_step(const Stepper& stepper, const Exprs& start) {
  const std::size_t n = start.size();
  const Rates first = stepper.rates(start, 0);
  const Exprs moment = joined(start, {stepper.time});
  std::vector<Exprs> columns;  // The Jacobian's, and then the derivatives by time.
  for (std::size_t j = 0; j <= n; ++j) {
    Exprs along(n + 1);
    along[j] = 1;
    columns.push_back(tangents(first.slope, moment, along));
  }

  // The changes of the state, and then the energy gained.
  const auto change_in = [&](int count) {
    const Expr h = stepper.h / count;
    std::vector<Exprs> rows(n);
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = 0; j < n; ++j) rows[i].push_back((i == j ? 1 : 0) - h * columns[j][i]);
    }
    const Elimination matrix(rows);
    Exprs change(n + 1);
    for (int k = 0; k < count; ++k) {
      Exprs state = start;
      for (std::size_t i = 0; i < n; ++i) state[i] = state[i] + change[i];
      Rates rates = k == 0 ? first : stepper.called_rates(state, 1.0 * k / count);
      for (std::size_t i = 0; i < n; ++i) rates.slope[i] = rates.slope[i] + h * columns[n][i];
      const Exprs slope = joined(matrix.solved(rates.slope), {rates.power});
      for (std::size_t i = 0; i <= n; ++i) change[i] = change[i] + h * slope[i];
    }
    return change;
  };

  std::vector<Exprs> row;  // Of Aitken and Neville's table.
  for (int count = 1; count <= stiff_order; ++count) {
    std::vector<Exprs> next{change_in(count)};
    for (int k = 1; k < count; ++k) {
      Exprs better = next.back();
      for (std::size_t i = 0; i <= n; ++i)
        better[i] = better[i] + (better[i] - row[k - 1][i]) * ((count - k) / (1.0 * k));
      next.push_back(better);
    }
    row = next;
  }
  Step step{start, row.back()[n]};
  for (std::size_t i = 0; i < n; ++i) {
    step.state[i] = start[i] + row.back()[i];
    step.error.push_back(row.back()[i] - row[stiff_order - 2][i]);
  }
  return step;
}

}  // namespace

constinit const Integrator integrators::stiff{
    .name = "stiff",
    .title = "Stiff",
    .help = "Adaptive steps that pass over motions which die away at once",
    .citation = "Deuflhard, 1985",
    .order = stiff_order,
    .step = stiff_step,
    .evaluations = 16,
    .cost = 12,
    .radians_a_step = 0.4,
    .needs_double = true,
    .is_implicit = true,
    .fixed_form = &dop853,
};

}  // namespace swingmap
