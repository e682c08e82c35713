#pragma once

// What one step does to a pendulum's record, for each map. Every engine runs exactly this.

#include <array>
#include <cstddef>
#include <type_traits>

#include "core/maps/map_kind.hpp"
#include "core/math/dual.hpp"

namespace swingmap {

template <class Stepper, class T>
void wrap_angles(T* state) {
  SWINGMAP_UNROLL
  for (std::size_t i = 0; i < Stepper::angles; ++i) state[2 * i] = wrapped(state[2 * i]);
}

/// Record: the state.
struct StateRule {
  static constexpr MapKind kind = MapKind::state;

  template <class Stepper, class K>
  static void advance(K* record, const Stepper& stepper) {
    stepper.step(record);
    wrap_angles<Stepper>(record);
  }
};

/// Record: the state, then the energy gained from damping and drive.
struct EnergyErrorRule {
  static constexpr MapKind kind = MapKind::energy_error;

  template <class Stepper, class K>
  static void advance(K* record, const Stepper& stepper) {
    K& gained = record[Stepper::state_size];
    gained = gained + stepper.step(record);
    wrap_angles<Stepper>(record);
  }
};

/// Record: the state, then each arm's net turns.
struct WindingRule {
  static constexpr MapKind kind = MapKind::winding;

  template <class Stepper, class K>
  static void advance(K* record, const Stepper& stepper) {
    stepper.step(record);
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < Stepper::angles; ++i) {
      K& turns = record[Stepper::state_size + i];
      const K angle = wrapped(record[2 * i]);
      turns = turns + rounded((record[2 * i] - angle) * K(1 / two_pi));
      record[2 * i] = angle;
    }
  }
};

/// Record: the state, its tangent, then how many times the tangent was divided by `rescale`.
struct LyapunovRule {
  static constexpr MapKind kind = MapKind::lyapunov;
  /// A power of two, so that rescaling is exact, and small enough to square in float.
  static constexpr double rescale = 65536;

  template <class Stepper, class K>
  static void advance(K* record, const Stepper& stepper) {
    constexpr std::size_t n = Stepper::state_size;
    std::array<Dual<K>, n> state;
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < n; ++i) state[i] = {record[i], record[n + i]};
    stepper.step(state.data());
    wrap_angles<Stepper>(state.data());
    K size = magnitude(state[0].slope);
    SWINGMAP_UNROLL
    for (std::size_t i = 1; i < n; ++i) size = size + magnitude(state[i].slope);
    const K over = size - K(rescale);
    const K under = K(1 / rescale) - size;
    const K factor = if_positive(over, K(1 / rescale), if_positive(under, K(rescale), K(1.0)));
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < n; ++i) {
      record[i] = state[i].value;
      record[n + i] = factor * state[i].slope;
    }
    record[2 * n] = record[2 * n] + if_positive(over, K(1.0), if_positive(under, K(-1.0), K(0.0)));
  }
};

/// Record: Event's states, then a clock. The clock counts steps up from 1; in the step that holds
/// the event it turns negative and the states stay as they were, so that the host can find the
/// moment inside that step. Event::take() steps the states and returns how far past the event they
/// then are.
template <class Event>
struct UntilRule {
  static constexpr MapKind kind = Event::kind;

  template <class Stepper, class K>
  static void advance(K* record, const Stepper& stepper) {
    constexpr std::size_t n = record_size(kind, Stepper::state_size, Stepper::angles) - 1;
    std::array<K, n> next;
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < n; ++i) next[i] = record[i];
    K& clock = record[n];
    const K stop = if_positive(clock, overshoot(next.data(), stepper), K(1.0));
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < n; ++i) record[i] = if_positive(stop, record[i], next[i]);
    clock = if_positive(stop, -magnitude(clock), clock + K(1.0));
  }

  template <class Stepper, class K>
  static K overshoot(K* states, const Stepper& stepper) {
    return Event::take(states, stepper);
  }
};

/// An arm passes over the top. Until then angles stay within ±π and need no wrapping.
struct Flip {
  static constexpr MapKind kind = MapKind::flip;

  template <class Stepper, class K>
  static K take(K* state, const Stepper& stepper) {
    std::array<K, 2 * Stepper::angles> before;
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < before.size(); ++i) before[i] = state[i];
    stepper.step(state);
    K highest(0.0);
    SWINGMAP_UNROLL
    for (std::size_t i = 0; i < before.size(); i += 2) {
      // An arm can graze the top and fall back within one step, so look where it turns round too.
      const K peak = before[i] + rise(before[i + 1], state[i + 1], stepper.length());
      highest = larger(highest, larger(magnitude(peak), magnitude(state[i])));
    }
    return highest - K(pi);
  }

  /// The share of a step at which a speed that changes steadily passes through zero; 0 if it
  /// doesn't.
  template <class K>
  static K turning_share(const K& omega, const K& omega_after) {
    return if_positive(-(omega * omega_after), omega / (omega - omega_after), K(0.0));
  }

  /// How far the arm has then moved.
  template <class K>
  static K rise(const K& omega, const K& omega_after, const K& h) {
    return K(0.5) * h * (omega * turning_share(omega, omega_after));
  }
};

/// The gap between one arm's angles in two states that follow one another.
template <class Stepper, class K>
K gap_at(std::size_t arm, const K* states) {
  return magnitude(wrapped(states[2 * arm] - states[Stepper::state_size + 2 * arm]));
}

/// Wraps two states that follow one another and returns the widest gap between their angles.
template <class Stepper, class K>
K widest_gap(K* states) {
  wrap_angles<Stepper>(states);
  wrap_angles<Stepper>(states + Stepper::state_size);
  K widest(0.0);
  SWINGMAP_UNROLL
  for (std::size_t i = 0; i < Stepper::angles; ++i)
    widest = larger(widest, gap_at<Stepper>(i, states));
  return widest;
}

/// A nudged twin parts from the pendulum.
struct Divergence {
  static constexpr MapKind kind = MapKind::divergence;
  static constexpr double gap = parting_gap;

  template <class Stepper, class K>
  static K take(K* states, const Stepper& stepper) {
    stepper.step(states);
    stepper.step(states + Stepper::state_size);
    return widest_gap<Stepper>(states) - K(gap);
  }
};

/// A run at half the step parts from the run at the whole step.
struct Horizon {
  static constexpr MapKind kind = MapKind::horizon;
  static constexpr double gap = trust_gap;

  template <class Stepper, class K>
  static K take(K* states, const Stepper& stepper) {
    K* const finer = states + Stepper::state_size;
    stepper.step(states);
    stepper.half_step(finer);
    wrap_angles<Stepper>(finer);
    stepper.half_step(finer);
    return widest_gap<Stepper>(states) - K(gap);
  }
};

/// The type of a state's values under a rule, when the record's are K.
template <class Rule, class K>
using ValueOf = std::conditional_t<Rule::kind == MapKind::lyapunov, Dual<K>, K>;

/// Calls visitor(Rule{}) with the type of the map's rule.
template <class Visitor>
decltype(auto) visit_rule(MapKind map, const Visitor& visitor) {
  switch (map) {
    case MapKind::flip:
      return visitor(UntilRule<Flip>{});
    case MapKind::lyapunov:
      return visitor(LyapunovRule{});
    case MapKind::divergence:
      return visitor(UntilRule<Divergence>{});
    case MapKind::energy_error:
      return visitor(EnergyErrorRule{});
    case MapKind::horizon:
      return visitor(UntilRule<Horizon>{});
    case MapKind::winding:
      return visitor(WindingRule{});
    case MapKind::state:
    case MapKind::energy:
      break;
  }
  return visitor(StateRule{});
}

}  // namespace swingmap
