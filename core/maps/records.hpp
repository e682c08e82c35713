#pragma once

// The host's side of each map: a pendulum's record before its first step, and its value after its
// last. Between calls to an engine, the last number of an event map's record is 1 while it runs,
// and then minus the event's time.

#include <span>

#include "core/scene/plan.hpp"

namespace swingmap {

void start_record(const Plan& plan, Cell cell, double* record);

inline bool is_running(const Kernel& kernel, const double* record) {
  return !facts_of(kernel.map).has_event() || record[kernel.record_size() - 1] > 0;
}

/// The share, 0 to 1, of a step of `h` from `record` at which its event comes.
double event_share(const Kernel& kernel, std::span<const double> constants, const double* record,
                   double h);

/// Writes plan.channels() values for a record that has reached `time`.
void read_record(const Plan& plan, Cell cell, const double* record, double time, double* values);

/// These give what the mirror-image start would have given, bit for bit.
void mirror_record(const Kernel& kernel, const double* record, double* mirrored);
void mirror_values(const Plan& plan, const double* values, double* mirrored);

}  // namespace swingmap
