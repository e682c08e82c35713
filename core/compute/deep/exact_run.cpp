#include "core/compute/deep/exact_run.hpp"

#include "core/compute/records/records.hpp"

namespace swingmap {
namespace {

std::vector<Big> exact_values(const Plan& plan, const std::array<Big, 2>& point) {
  const Model& model = *plan.kernel.model;
  std::vector<Big> values;
  for (std::size_t i = 0; i < model.variables.size(); ++i) {
    values.push_back(big(value_of(plan.scene, i)));
  }
  values[plan.view.axes[0]] = point[0];
  values[plan.view.axes[1]] = point[1];
  for (const std::size_t i : plan.view.following)
    values[i] = model.exactly.derived(i, values.data());
  return values;
}

/// Its shared inputs are h, the time and the constants. An event's marks follow the record.
Graph exact_graph(const Kernel& kernel) {
  const Model& model = *kernel.model;
  const Exprs clock = inputs(Op::shared, 0, 2);
  const Stepper stepper = kernel.stepper(inputs(Op::shared, 2, model.constant_count), clock[0],
                                         clock[1] + Expr::make(Op::step) * clock[0]);
  const Exprs record = inputs(Op::lane, 0, kernel.record_size());
  if (!kernel.map->has_event()) {
    return {kernel.map->stepped(stepper, record), record.size()};
  }
  const EventStep step = kernel.map->event(stepper, slice(record, 0, record.size() - 1));
  const Exprs next = joined(stepper.with_angles_wrapped(step.states), {record.back()});
  return {joined(next, step.marks), record.size()};
}

const Program& exact_program(const Kernel& kernel) {
  return kernel.model->memo.get(kernel, [&] { return Program(exact_graph(kernel), {Real::mpfr}); });
}

}  // namespace

ExactRun::ExactRun(const Plan& plan, const std::array<Big, 2>& point)
    : record(plan.kernel.record_size()),
      program_(&exact_program(plan.kernel)),
      shared_(2 + plan.kernel.model->constant_count, big(impossible)) {
  const Model& model = *plan.kernel.model;
  const std::vector<Big> values = exact_values(plan, point);
  const Big nudge = big(plan.scene.nudge);
  lay_out_record(plan, record.data(), [&](std::size_t i, double nudges) {
    const Big start = values[i] + nudge * nudges;
    return model.variables[i].is_angle() ? wrapped(start) : start;
  });
  for (Big& number : record) number.round_to(big_bits);
  model.exactly.constants(values.data(), &shared_[2]);
  shared_[1] = big(0);
}

void ExactRun::advance(const Big& h, int steps, mpfr_prec_t bits, std::vector<Big>& log) {
  shared_[0] = h;
  ExactMachine machine(*program_, std::min(bits, big_bits), shared_);
  const std::size_t results = program_->results.size();
  for (int step = 0; step < steps; ++step) {
    machine.step(record);
    for (std::size_t i = record.size(); i < results; ++i) log.push_back(machine.result(i));
    if (results > record.size()) log.insert(log.end(), record.begin(), record.end());
  }
  shared_[1] += h * steps;
}

}  // namespace swingmap
