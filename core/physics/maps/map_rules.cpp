#include "core/physics/maps/map_rules.hpp"

namespace swingmap {
namespace {

/// Record: the state, then the energy gained from damping and drive.
Exprs stepped_with_energy(const Stepper& stepper, const Exprs& record) {
  const Step step = stepper.step(slice(record, 0, record.size() - 1));
  return joined(stepper.with_angles_wrapped(step.state), {record.back() + step.gained});
}

/// Record: the state, then each arm's net turns.
Exprs stepped_with_turns(const Stepper& stepper, const Exprs& record) {
  const Exprs state = stepper.step(slice(record, 0, stepper.model.state_size)).state;
  Exprs next = stepper.with_angles_wrapped(state);
  for (const std::size_t i : stepper.model.angle_places()) {
    next.push_back(record[next.size()] + round((state[i] - next[i]) * (1 / two_pi)));
  }
  return next;
}

/// Record: the state, its tangent, then how many times the tangent was rescaled.
Exprs stepped_with_tangent(const Stepper& stepper, const Exprs& record) {
  const std::size_t n = stepper.model.state_size;
  const Exprs state = slice(record, 0, n);
  Exprs next = stepper.with_angles_wrapped(stepper.step(state).state);
  const Exprs tangent = tangents(next, state, slice(record, n, n));
  Expr size;
  for (const Expr& part : tangent) size = size + abs(part);
  const auto by_size = [&](double if_over, double if_under, double otherwise) {
    return if_positive(size - tangent_rescale, if_over,
                       if_positive(1 / tangent_rescale - size, if_under, otherwise));
  };
  for (const Expr& part : tangent) {
    next.push_back(by_size(1 / tangent_rescale, tangent_rescale, 1) * part);
  }
  return joined(next, {record.back() + by_size(1, -1, 0)});
}

/// Record: the event's states, then a clock. The clock counts steps up from 1; in the step that
/// holds the event it turns negative and the states stay as they were, so that the host can find
/// the moment inside that step.
Exprs stepped_until_event(MapKind map, const Stepper& stepper, const Exprs& record) {
  const Expr& clock = record.back();
  EventStep step = event_step(map, stepper, slice(record, 0, record.size() - 1));
  const Expr stop = if_positive(clock, step.overshoot, 1);
  for (std::size_t i = 0; i < step.states.size(); ++i) {
    step.states[i] = if_positive(stop, record[i], step.states[i]);
  }
  return joined(step.states, {if_positive(stop, -abs(clock), clock + 1)});
}

/// An arm passes over the top. Until then angles stay within ±π and need no wrapping.
EventStep flip_step(const Stepper& stepper, const Exprs& before) {
  EventStep step{stepper.step(before).state};
  const Exprs& after = step.states;
  const auto speeds = speeds_of(before, stepper.rates(before, 0));
  Expr highest;
  Expr highest_end;
  for (const std::size_t i : stepper.model.angle_places()) {
    // An arm can graze the top and fall back within one step, so look where it turns round too.
    const Expr omega = speeds[i] ? before[*speeds[i]] : 0;
    const Expr omega_after = speeds[i] ? after[*speeds[i]] : 0;
    const Expr turning_share =
        if_positive(-(omega * omega_after), omega / (omega - omega_after), 0);
    const Expr rise = 0.5 * stepper.h * (omega * turning_share);
    highest = max(max(abs(before[i] + rise), abs(after[i])), highest);

    const Expr past = wrapped(before[i] - exact_pi());
    step.marks.insert(step.marks.end(), {past, past + rise, past + (after[i] - before[i])});
    const Expr falling_back = min(turning_share, -(after[i] * omega_after));
    step.peak_share = if_positive(abs(after[i]) - highest_end,
                                  if_positive(falling_back, turning_share, 1), step.peak_share);
    highest_end = max(abs(after[i]), highest_end);
  }
  step.overshoot = highest - exact_pi();
  return step;
}

/// Two runs, compared at the ends of steps, come to differ by `gap` in some angle.
EventStep parting_step(const Stepper& stepper, const Exprs& one, const Exprs& other, double gap) {
  EventStep step{joined(stepper.with_angles_wrapped(one), stepper.with_angles_wrapped(other))};
  Expr widest;
  for (const std::size_t i : stepper.model.angle_places()) {
    const Expr apart = abs(wrapped(step.states[i] - step.states[one.size() + i]));
    widest = max(apart, widest);
    step.marks.insert(step.marks.end(), {-1, apart - gap, apart - gap});
  }
  step.overshoot = widest - gap;
  return step;
}

}  // namespace

EventStep event_step(MapKind map, const Stepper& stepper, const Exprs& states) {
  if (map == MapKind::flip) return flip_step(stepper, states);
  const std::size_t n = stepper.model.state_size;
  const Exprs own = stepper.step(slice(states, 0, n)).state;
  const Exprs twin = slice(states, n, n);
  if (map == MapKind::divergence) {
    return parting_step(stepper, own, stepper.step(twin).state, parting_gap);
  }
  const Exprs halfway = stepper.with_angles_wrapped(stepper.half(0).step(twin).state);
  return parting_step(stepper, own, stepper.half(1).step(halfway).state, trust_gap);
}

Exprs stepped_record(MapKind map, const Stepper& stepper, const Exprs& record) {
  if (facts_of(map).has_event()) return stepped_until_event(map, stepper, record);
  if (map == MapKind::lyapunov) return stepped_with_tangent(stepper, record);
  if (map == MapKind::energy_error) return stepped_with_energy(stepper, record);
  if (map == MapKind::winding) return stepped_with_turns(stepper, record);
  return stepper.with_angles_wrapped(stepper.step(record).state);
}

}  // namespace swingmap
