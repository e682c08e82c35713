#pragma once

namespace swingmap {

/// How a step is computed. The two forms of RK4 agree to rounding.
enum class Method { rk4_small_turns, rk4, dop853 };

}  // namespace swingmap
