#include "core/physics/systems/timetable.hpp"

#include <algorithm>

#include "core/base/angles.hpp"
#include "core/base/field.hpp"
#include "core/graph/rewriting.hpp"

namespace swingmap {

Timetable::Timetable(const System& system) : system_(system), rest_(system.ordinary_state(0)) {
  const std::size_t n = rest_.size();
  constexpr unsigned holds_time = 1;
  constexpr unsigned holds_state = 2;
  std::unordered_map<const void*, unsigned> holds;
  std::set<const void*> opened;
  Exprs switches;
  Exprs phases;
  Exprs time;
  const auto add_switches = [&](const Expr& condition) {
    for (Exprs tests{condition}; !tests.empty();) {
      const Expr test = tests.back();
      tests.pop_back();
      if (test.op() == Op::min || test.op() == Op::max) {
        // Helpers can use one part a vast number of times.
        if (opened.insert(test.identity()).second && switches.size() < most_shapes)
          tests.insert(tests.end(), test.operands().rbegin(), test.operands().rend());
      } else if (holds.at(test.identity()) == holds_time) {
        switches.push_back(test);
      }
    }
  };
  for (const Expr& node : nodes_of(slice(system.rates->results(), 0, n))) {
    unsigned& own = holds[node.identity()];
    if (node.op() == Op::lane)
      own = node.detail() == static_cast<double>(n) ? holds_time : holds_state;
    if (node.op() == Op::lane && own == holds_time) time.push_back(node);
    for (const Expr& operand : node.operands()) own |= holds.at(operand.identity());
    if (node.op() == Op::if_positive && (holds.at(node.operands()[0].identity()) & holds_time) != 0)
      add_switches(node.operands()[0]);
    if ((node.op() == Op::sin || node.op() == Op::cos) && (own & holds_time) != 0)
      phases.push_back(node.operands()[0]);
  }
  if (!switches.empty()) switches_.emplace(switches, n, system.constant_count);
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
  for (double time = 0; switches_ && time < 1e6 && found < most_switches;) {
    const double ahead = 1.3 * time + 0.01;
    time = next_switch(constants, time, ahead);
    if (time == ahead) continue;
    // Heaviside's function and sign() switch twice at one moment.
    if (time - last > 1e-9 * time + 1e-15) shortest = std::min(shortest, time - last);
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
  const auto repeats_after = [&](double period) {
    return std::ranges::all_of(std::array{0.37, 1.71, 3.93}, [&](double share) {
      const Values now = (*system_.rates)(constants, rest_.data(), share * period);
      const Values later = (*system_.rates)(constants, rest_.data(), (share + 1) * period);
      return std::ranges::equal(
          std::span(now.data(), rest_.size()), std::span(later.data(), rest_.size()),
          [](double a, double b) { return !(std::abs(a - b) > 1e-9 * std::abs(a) + 1e-12); });
    });
  };
  for (int cycles = 1; cycles <= most_cycles && slowest < never; ++cycles) {
    if (repeats_after(cycles * two_pi / slowest)) return cycles * two_pi / slowest;
  }
  return std::nullopt;
}

}  // namespace swingmap
