#pragma once

// The host's side of each map: a pendulum's record before its first step, and its value after its
// last. Between calls to an engine, the last number of an event map's record is 1 while it runs,
// and then minus the event's time.

#include <algorithm>
#include <span>

#include "core/scene/plan.hpp"

namespace swingmap {

/// How many of a record's numbers, from the first, belong to states.
inline std::size_t states_in_record(const Kernel& kernel) {
  return kernel.model->state_size * std::ranges::count_if(kernel.map->record, is_state);
}

inline bool is_angle_in_record(const Kernel& kernel, std::size_t place) {
  return place < states_in_record(kernel) &&
         kernel.model->variables[place % kernel.model->state_size].is_angle();
}

/// Fills a running record of any number type. start(i, nudged) gives number i of a start state.
template <class T, class Start>
void lay_out_record(const Kernel& kernel, T* record, const Start& start) {
  const Model& model = *kernel.model;
  for (const Part part : kernel.map->record) {
    for (std::size_t i = 0; i < size_of(part, model); ++i) {
      const bool is_one = part == Part::clock || (part == Part::tangent && model.is_watched(i));
      *record++ = is_state(part) ? start(i, part == Part::nudged_twin && model.is_watched(i))
                                 : T(is_one ? 1.0 : 0.0);
    }
  }
}

void start_record(const Plan& plan, Cell cell, double* record);

inline bool is_running(const Kernel& kernel, const double* record) {
  return !kernel.map->has_event() || record[kernel.record_size() - 1] > 0;
}

/// The share, 0 to 1, of a step of `h` from `record` and `time` at which its event comes.
double event_share(const Kernel& kernel, std::span<const double> constants, const double* record,
                   double time, double h);

/// Writes plan.channels() values for a record that has reached `time`.
void read_record(const Plan& plan, Cell cell, const double* record, double time, double* values);

/// These give what the mirror-image start would have given, bit for bit.
void mirror_record(const Kernel& kernel, const double* record, double* mirrored);
void mirror_values(const Plan& plan, const double* values, double* mirrored);

}  // namespace swingmap
