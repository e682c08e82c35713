#include "app/page/page_graphs.hpp"

#include "core/base/error.hpp"
#include "core/compute/records/records.hpp"
#include "core/output/colour/painting.hpp"
#include "core/output/draw/sketch.hpp"
#include "core/scene/slice.hpp"

namespace swingmap {
namespace {

/// 1, or 0 if a value is one that Variable::allows() refuses, or is NaN.
Expr existence(const Model& model, const Exprs& values) {
  Expr exists = 1;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i].op() == Op::literal) continue;
    const Variable& variable = model.variables[i];
    const Expr margin =
        variable.allows(-1) ? abs(values[i]) + 1 : values[i] + (variable.allows(0) ? tiny() : 0);
    exists = if_positive(margin, exists, 0);
  }
  return exists;
}

void check_slice_speed(const Plan& plan, const Expr& speed) {
  const std::size_t solved = plan.view.slice.value().first;
  const Function function({speed}, true);
  for (const Cell cell : cells_of({7, 7})) {
    const glm::dvec2 point =
        plan.view.region.off_centre((glm::dvec2(cell.column, cell.row) - 3.0) / 7.0);
    const double wanted = plan.view.at(point)[solved];
    double found = 0;
    function({std::array{point.x, point.y}}, &found);
    if (std::isnan(wanted) || std::abs(found - wanted) <= 1e-7 * (1 + std::abs(wanted))) continue;
    throw InputError(
        "a page can hold the energy fixed only if it is quadratic in {}. Leave out the energy, or "
        "share a picture.",
        plan.kernel.model->variables[solved].name);
  }
}

struct SwingInputs {
  explicit SwingInputs(const Model& model)
      : values(inputs(Op::lane, 0, model.variables.size())),
        constants(inputs(Op::lane, values.size(), model.constant_count)),
        clock(inputs(Op::lane, values.size() + constants.size(), 2)) {}

  Exprs values;
  Exprs constants;
  Exprs clock;
};

}  // namespace

StartGraphs::StartGraphs(const Plan& plan) {
  const Model& model = *plan.kernel.model;
  const Centre& centre = plan.view;
  Exprs values(centre.values.begin(), centre.values.end());
  const Exprs place = inputs(Op::lane, 0, 2);
  values[centre.axes[0]] = place[0];
  values[centre.axes[1]] = place[1];
  for (const std::size_t i : centre.following)
    values[i] = model.as_graphs.derived(i, values.data());

  Exprs constants(model.constant_count);
  model.as_graphs.constants(values.data(), constants.data());
  if (centre.slice) {
    const auto [speed, energy] = *centre.slice;
    values[speed] = speed_for_energy(model, constants, values, speed, energy);
    check_slice_speed(plan, values[speed]);
  }
  const Expr exists = existence(model, values);

  cell.resize(plan.kernel.record_size());
  lay_out_record(plan, cell.data(), [&](std::size_t i, double nudges) {
    const Expr start = values[i] + nudges * plan.scene.nudge.value();
    return model.variables[i].is_angle() ? wrapped(start) : start;
  });
  if (plan.kernel.own_constants) cell = joined(joined(cell, constants), {exists});
  for (const std::size_t i : model.angles) values[i] = wrapped(values[i]);
  swing = joined(joined({exists}, values), constants);
}

Exprs swing_step_graph(const Plan& plan) {
  const Model& model = *plan.kernel.model;
  const SwingInputs in(model);
  Stepper stepper = plan.kernel.stepper(in.constants, in.clock[0], in.clock[1]);
  stepper.small_turns = false;
  return step_state(stepper, slice(in.values, 0, model.state_size));
}

Exprs figure_graph(const Model& model) {
  const SwingInputs in(model);
  const Expr& time = in.clock[1];
  if (!model.has.drawing.kinds.empty())
    return model.has.drawing.graph(in.values.data(), in.constants, time);
  const auto [x, y] = portrait_place(model, in.values.data(), time);
  return {x, y, x, y, 1};
}

Formula page_paint_formula(const Plan& plan, const Colouring& colouring) {
  Formula formula(true);
  Expr colour = ShadedCell(formula, plan.kernel, Beyond::nearest, colouring.rule()).colour;
  if (plan.kernel.own_constants) {
    const Expr exists = formula.read(1, plan.kernel.constant_count(), 1).front();
    colour = if_positive(exists, colour, packed(impossible_colour));
  }
  formula.graph.results = {colour};
  return formula;
}

}  // namespace swingmap
