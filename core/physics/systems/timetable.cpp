#include "core/physics/systems/timetable.hpp"

#include <algorithm>

#include "core/base/angles.hpp"
#include "core/base/field.hpp"
#include "core/graph/rewriting.hpp"
#include "core/graph/walk.hpp"
#include "core/physics/integrators/pulses.hpp"

namespace swingmap {

Timetable::Timetable(const System& system)
    : motion_(system.motion(), system.state_size, system.constant_count),
      rest_(system.ordinary_state(0)) {
  const std::size_t n = rest_.size();
  Exprs phases;
  Exprs time;
  const auto holds_time = [&](const Expr& node, const std::vector<bool>& operands) {
    if (node.op() == Op::lane && node.detail() == static_cast<double>(n)) time.push_back(node);
    const bool holds = std::ranges::count(operands, true) > 0;
    if (holds && radians_in(node) > 0) phases.push_back(radians_in(node) * node.operands()[0]);
    return holds || (!time.empty() && time.back().identity() == node.identity());
  };
  folded<bool>(system.motion(), holds_time);
  if (const Exprs levels = system.jumps->timed_levels(); !levels.empty())
    switches_.emplace(levels, n, system.constant_count);
  if (!phases.empty())
    frequencies_.emplace(tangents(phases, time, Exprs(time.size(), 1)), n, system.constant_count);
}

double Timetable::next_switch(const Constants& constants, double from, double to) const {
  const Values before = (*switches_)(constants, rest_.data(), from);
  const auto has_switched = [&](double time) {
    return !std::ranges::equal(before, (*switches_)(constants, rest_.data(), time),
                               [](double a, double b) { return (a > 0) == (b > 0); });
  };
  if (!has_switched(to)) return to;
  for (int round = 0; round < 60; ++round) {
    const double middle = (from + to) / 2;
    (has_switched(middle) ? to : from) = middle;
  }
  return to;
}

double Timetable::shortest_spell(const Constants& constants) const {
  constexpr int most_switches = 8;
  double shortest = never;
  double last = -never;
  int found = 0;
  for (double time = 0; switches_ && time < 1e18 && found < most_switches;) {
    const double ahead = 1.3 * time + 1e-15;
    time = next_switch(constants, time, ahead);
    if (time == ahead) continue;
    // Heaviside's function and sign() switch twice at one moment.
    if (time - last > 1e-9 * time + 1e-25) shortest = std::min(shortest, time - last);
    last = time;
    ++found;
  }
  return shortest;
}

std::optional<double> Timetable::period(const Constants& constants) const {
  constexpr int most_cycles = 12;
  if (!frequencies_) return std::nullopt;
  double slowest = never;
  for (const double frequency : (*frequencies_)(constants, rest_.data(), 0))
    slowest = frequency != 0 ? std::min(slowest, std::abs(frequency)) : slowest;
  // Rates are compared by how much the drive moves them, which may be little beside their size.
  const auto rates_at = [&](double time) { return motion_(constants, rest_.data(), time); };
  const auto repeats_after = [&](double period) {
    constexpr int samples = 64;
    const Values first = rates_at(0);
    Values swings(first.size());
    Values misses(first.size());
    for (int k = 1; k <= samples; ++k) {
      const double time = 4 * golden_share(k) * two_pi / slowest;
      const Values now = rates_at(time);
      const Values later = rates_at(time + period);
      for (std::size_t i = 0; i < first.size(); ++i) {
        swings[i] = std::fmax(swings[i], std::abs(now[i] - first[i]) + 1e-5 * std::abs(now[i]));
        misses[i] = std::fmax(misses[i], std::abs(later[i] - now[i]));
      }
    }
    return std::ranges::equal(misses, swings,
                              [](double miss, double swing) { return miss <= 1e-9 * swing; });
  };
  for (int cycles = 1; cycles <= most_cycles && slowest < never; ++cycles) {
    const double whole = cycles * two_pi / slowest;
    if (!repeats_after(whole)) continue;
    // A square of a sine repeats sooner than it does. If any time would do, the samples saw
    // nothing.
    for (int parts = most_cycles; parts > 1; --parts) {
      if (repeats_after(whole / parts) && !repeats_after(whole / std::numbers::e))
        return whole / parts;
    }
    return whole;
  }
  return std::nullopt;
}

}  // namespace swingmap
