#pragma once

#include "core/physics/systems/system.hpp"

namespace swingmap {

/// What a system's rates do with time alone: when they switch, and how often they repeat.
class Timetable {
 public:
  explicit Timetable(const System& system);

  /// The shortest time between two switches, among the first few; infinite if there are not two.
  [[nodiscard]] double shortest_spell(const Constants& constants) const;
  /// The period of its drive, if time enters only through sines and floors whose frequencies are in
  /// simple ratios.
  [[nodiscard]] std::optional<double> period(const Constants& constants) const;

 private:
  /// The first time after `from` at which a switch changes, or `to` if none does by then. Each is
  /// taken to change at most once in between.
  [[nodiscard]] double next_switch(const Constants& constants, double from, double to) const;

  StateGraph motion_;
  State rest_;
  std::optional<StateGraph> switches_;
  std::optional<StateGraph> frequencies_;
};

}  // namespace swingmap
