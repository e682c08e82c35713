#pragma once

#include <optional>
#include <string>
#include "core/scene/scene.hpp"

namespace swingmap {

/// Whether a pendulum is chaotic. A short run can't say, since a nudge grows in proportion to time
/// even in regular motion, which gives a positive exponent. This runs for thousands of swings.
struct Verdict {
  enum class Kind { unknown, stable, settles, chaotic, runs_away };

  Kind kind = Kind::unknown;
  double exponent = 0;       ///< Lyapunov's, in 1/s; 0 for a stable motion.
  double followed = 0;       ///< Seconds.
  bool was_chaotic = false;  ///< Before it settled.

  /// Such as "Chaotic: a nudge doubles every 0.5 s". `period` is when it comes back to its start.
  [[nodiscard]] std::string headline(std::optional<double> period) const;
  /// A sentence that explains that.
  [[nodiscard]] std::string meaning(bool repeats) const;
};

/// Of the centre of `one`, which must be a Lyapunov map of one cell, with accurate steps.
Verdict verdict_of(Scene one);

}  // namespace swingmap
