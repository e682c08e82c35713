#include "core/compute/resident/readout.hpp"

#include "core/compute/records/records.hpp"
#include "core/compute/runs/sites.hpp"
#include "core/physics/coupled/site.hpp"

namespace swingmap {
namespace {

struct Clock {
  Expr time;
  Expr dt;
  Expr steps;
  Expr rest;
};

/// A record stops just before its event, so taking the next step shows where in it that came.
Exprs event_reading(const Kernel& kernel, const GraphReading& at, const Clock& clock) {
  Expr steps = -at.record.back() - 1;
  Expr h = if_positive(steps - clock.steps + 0.5, clock.rest, clock.dt);
  // See Ensemble for a clock that is not a whole number.
  Expr is_placed = steps - floor(steps);
  if (kernel.adapts()) {
    const auto timing = adaptive::Timing<Expr>::at(&at.record[kernel.stepped_size()]);
    steps = timing.ticks();
    h = timing.length * clock.dt;
    is_placed = 0;
  }
  const auto step_of = [&](const Expr& length) {
    return kernel.map->event(kernel.stepper(at.constants, length, steps * clock.dt),
                             slice(at.record, 0, kernel.stepped_size()));
  };
  // Two rounds of false position come within a small part of a step of event_share().
  Bracket<Expr> bracket{step_of(0).overshoot, step_of(h).overshoot};
  const Expr guess = generic::clamp(bracket.guess(), 0, 1);
  const EventStep there = step_of(guess * h);
  bracket.narrow(guess, there.overshoot);
  const Expr share = there.peak_share * min(max(bracket.guess(), bracket.low), bracket.high);
  const Expr time = steps * clock.dt + if_positive(is_placed, 0, share * h);
  return kernel.map->has_exits() ? Exprs{time, there.outcome} : Exprs{time};
}

Exprs site_values(Formula& formula, const Kernel& kernel, const GraphReading& at) {
  const Model& model = at.model;
  if (kernel.map->counts_springs) {
    Exprs neighbours;
    for (const Cell side : Side::offsets)
      neighbours = joined(neighbours, formula.read(0, 0, model.state_size, side));
    return {
        site_energy(model, at.constants, at.record.data(), neighbours.data(), at.baseline.data())};
  }
  Exprs values = slice(at.record, 0, model.shown_size);
  Exprs turns;
  for (const std::size_t i : model.angles) {
    values[i] = wrapped(values[i]);
    if (kernel.map->has(Part::turns))
      turns.push_back(round(at.record[i] / two_pi) - at.baseline[turns.size()]);
  }
  return turns.empty() ? values : turns;
}

Exprs pendulum_values(const Kernel& kernel, const GraphReading& at, const Clock& clock) {
  const Map& map = *kernel.map;
  if (map.has_event() && map.measure_graph != nullptr)
    return {
        if_positive(at.record.back(), map.measure_graph(at), event_reading(kernel, at, clock)[0])};
  if (map.has_event()) return event_reading(kernel, at, clock);
  if (map.shows == Map::Shows::turns)
    return slice(at.record, at.model.state_size, at.model.angles.size());
  Exprs values = slice(at.record, 0, map.gives_state() ? at.model.shown_size : 0);
  if (map.measure_graph != nullptr) values.push_back(map.measure_graph(at));
  return values;
}

std::size_t baseline_count(const Kernel& kernel) {
  if (!kernel.coupled) return kernel.map->baseline != nullptr ? 2 : 0;
  if (kernel.map->counts_springs) return Side::count;
  return kernel.map->has(Part::turns) ? kernel.model->angles.size() : 0;
}

}  // namespace

Readout::Readout(Formula& formula, const Kernel& kernel, Beyond edges) {
  const Model& model = *kernel.model;
  formula.add_port(format_for(kernel.single), edges);
  formula.add_port(format_for(kernel.single));
  const Exprs shared = formula.share(5);
  const Clock clock{shared[1], shared[2], shared[3], shared[4]};
  const Exprs common = formula.share(model.constant_count);
  const std::size_t own = kernel.constants_stride();

  record = formula.read(0, 0, kernel.record_size());
  const std::vector<bool> flips = mirror_flips(kernel);
  for (std::size_t i = 0; i < record.size() && !kernel.coupled; ++i) {
    if (flips[i]) record[i] = if_positive(shared[0], record[i], -record[i]);
  }
  const GraphReading at{model,
                        record,
                        own > 0 ? formula.read(1, 0, own) : common,
                        formula.read(1, own, baseline_count(kernel)),
                        clock.time,
                        kernel.units};
  constants = at.constants;
  time = at.time;
  values = kernel.coupled ? site_values(formula, kernel, at) : pendulum_values(kernel, at, clock);
  sound = kernel.coupled ? site_soundness(model, record.data())
                         : soundness(kernel, record.data(), clock.dt);
  exists = own > 0 && !kernel.coupled ? if_positive(abs(at.constants[0]) + 1, 1, 0) : 1;
  if (kernel.map->has_labels()) waiting = if_positive(-values[0], 1, 0);
  // A clock of −∞ is that of an event that can never come.
  if (kernel.map->has_event() && kernel.map->measure == nullptr)
    waiting = if_positive(record.back(), 1, if_positive(record.back() + 1e30, 0, 1));
}

Beyond edges_of(const Plan& plan) {
  if (!plan.kernel.coupled) return Beyond::nearest;
  return plan.coupling().periodic ? Beyond::wrapped : Beyond::zero;
}

std::vector<double> readout_inputs(const Plan& plan, const Moment& moment, bool mirrored) {
  std::vector<double> shared{mirrored ? -1.0 : 1.0, moment.time, plan.dt.value(),
                             static_cast<double>(moment.steps), moment.rest};
  std::copy_n(plan.constants.begin(), plan.kernel.model->constant_count,
              std::back_inserter(shared));
  return shared;
}

std::size_t fixed_count(const Kernel& kernel) {
  return kernel.constants_stride() + baseline_count(kernel);
}

void write_fixed(const Plan& plan, Cell cell, double* numbers) {
  const Kernel& kernel = plan.kernel;
  const Constants constants = plan.constants_at(cell);
  numbers = std::copy_n(constants.begin(), kernel.constants_stride(), numbers);
  if (baseline_count(kernel) == 0) return;
  if (!kernel.coupled) {
    std::ranges::copy(
        kernel.map->baseline(*kernel.model, constants, first_state(plan, cell).data()), numbers);
  } else if (kernel.map->counts_springs) {
    std::ranges::copy(spring_shares(plan, cell), numbers);
  } else {
    const Values start = plan.values_at(cell);
    for (const std::size_t i : kernel.model->angles) *numbers++ = std::nearbyint(start[i] / two_pi);
  }
}

}  // namespace swingmap
