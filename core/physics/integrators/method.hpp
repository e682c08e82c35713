#pragma once

namespace swingmap {

/// How a step is computed. The two forms of RK4 agree to rounding. The adaptive method is
/// DOP853, with each pendulum choosing its own steps.
enum class Method { rk4_small_turns, rk4, dop853, adaptive };

inline bool is_rk4(Method method) {
  return method == Method::rk4_small_turns || method == Method::rk4;
}

}  // namespace swingmap
