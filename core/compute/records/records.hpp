#pragma once

// The host's side of each map: a pendulum's record before its first step, and its value after its
// last. Between calls to an engine, the last number of an event map's record is 1 while it runs,
// and then minus the event's time. An adaptive record needs no such help.

#include <algorithm>
#include <span>

#include "core/graph/generic.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

/// How many of a record's numbers, from the first, belong to states.
inline std::size_t states_in_record(const Kernel& kernel) {
  return kernel.model->state_size * std::ranges::count_if(kernel.map->record, is_state);
}

inline bool is_angle_in_record(const Kernel& kernel, std::size_t place) {
  return place < states_in_record(kernel) &&
         kernel.model->variables[place % kernel.model->state_size].is_angle();
}

/// Fills a running record of any number type. start(i, nudges) gives number i of a start
/// state, moved by so many of the scene's nudges.
template <class T, class Start>
void lay_out_record(const Plan& plan, T* record, const Start& start) {
  const Kernel& kernel = plan.kernel;
  const Model& model = *kernel.model;
  for (const Part part : kernel.map->record) {
    if (part == Part::clock && kernel.adapts()) continue;
    for (std::size_t i = 0; i < size_of(part, model); ++i) {
      const bool is_nudge = part == Part::tangent || part == Part::nudged_twin;
      const double along = is_nudge ? model.nudge_along(i, kernel.units) : 0;
      const double plain =
          part == Part::skip ? plan.scene.skip.value() : (part == Part::clock ? 1 : along);
      *record++ = is_state(part) ? start(i, along * kernel.units.of(i)) : T(plain);
    }
  }
  if (kernel.adapts()) std::ranges::copy(adaptive::Timing<double>().numbers(), record);
}

/// A number as the kernel's engine would keep it.
inline double as_kept(const Kernel& kernel, double number) {
  return kernel.single ? static_cast<float>(number) : number;
}

/// Brings the angles of a record that came from a polynomial within one turn, and counts those
/// turns.
void wrap_record(const Kernel& kernel, double* record);

/// A cell's start, as its kernel rounds it.
State first_state(const Plan& plan, Cell cell);

void start_record(const Plan& plan, Cell cell, double* record);

inline bool is_running(const Kernel& kernel, const double* record) {
  return !kernel.retires() || record[kernel.record_size() - 1] > 0;
}

inline constexpr double largest_sound_value = 1e12;
/// In its units, for a model whose values may be of any size.
inline constexpr double largest_unscaled_value = 1e24;

inline bool is_within_limits(const Units& units, const State& state) {
  for (std::size_t i = 0; i < state.size(); ++i) {
    if (!(std::abs(state[i]) < largest_unscaled_value * units.of(i))) return false;
  }
  return true;
}

/// 1, or 0 for a state that has blown up. A run that has left reality overflows within a few steps
/// of `h`; this catches it just before, too.
template <class T>
T soundness(const Model& model, const T* state, const T& h, const Units& units = {}) {
  using namespace generic;
  constexpr double most_radians_a_step = 1e3;
  const double largest = model.is_in_si_units ? largest_sound_value : largest_unscaled_value;
  T sound = 1;
  for (std::size_t i = 0; i < model.state_size; ++i) {
    const double limit = model.variables[i].is_angle() ? 2 * pi : largest * units.of(i);
    sound = if_positive(limit - abs(state[i]), sound, T(0));
  }
  for (const std::size_t i : model.angles) {
    const auto& speed = model.speeds[i];
    if (speed) sound = if_positive(most_radians_a_step - abs(state[*speed]) * h, sound, T(0));
  }
  return sound;
}

/// The same for a kernel whose plan has a step of `dt`. An adaptive pendulum may be far faster.
template <class T>
T soundness(const Kernel& kernel, const T* state, const T& dt) {
  return soundness(*kernel.model, state, kernel.adapts() ? T(0) : dt, kernel.units);
}

/// The share, 0 to 1, of a step of `h` from `record` and `time` at which its event comes.
double event_share(const Kernel& kernel, std::span<const double> constants, const double* record,
                   double time, double h);

/// Writes plan.channels() values for a record that has reached `time`.
void read_record(const Plan& plan, Cell cell, const double* record, double time, double* values);

/// For each number of a record, whether the mirror-image start would have given its opposite.
std::vector<bool> mirror_flips(const Kernel& kernel);

/// Gives what the mirror-image start would have given, bit for bit.
void mirror_values(const Plan& plan, const double* values, double* mirrored);

}  // namespace swingmap
