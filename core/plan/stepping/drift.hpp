#pragma once

#include "core/plan/plan.hpp"
#include "core/scene/settings.hpp"

namespace swingmap {

/// Why a plan's run is not to be trusted, and what would do instead.
struct Drift {
  /// Of their energy's scale, that some pendulums gain or lose; infinite if they blow up.
  double share = 0;
  std::vector<Given> remedy;  ///< Settings that keep it to 1e-4. Empty if none was found.
  std::string what;           ///< A sentence that says this, but for the remedy.
};

/// Probes the plan as it stands, up to `time`, and speaks up if a Watch minds. It may take a
/// few tenths of a second.
std::optional<Drift> drift_of(const Plan& plan, double time);

}  // namespace swingmap
