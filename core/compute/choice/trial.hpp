#pragma once

#include <filesystem>
#include <string>

#include "core/compute/engines/engine.hpp"
#include "core/plan/plan.hpp"

namespace swingmap {

struct Trial {
  std::string fault;  ///< Empty if the engine gave the known answers.
  double steps_a_second = 0;
};

/// Checks an engine against plain double-precision RK4 and times it, in about a tenth of a second.
/// Drivers have been known to compute doubles as floats.
Trial run_trial(Engine& engine, bool single);

/// The same, remembered in `memory` for this `device`, engine, precision and version of swingmap.
Trial remembered_trial(Engine& engine, bool single, const std::string& device,
                       const std::filesystem::path& memory);

/// What a plan's own kernel does on an engine.
struct Timing {
  double steps_a_second = 0;
  double readings_a_second = 0;  ///< See Workload.
};

/// Times some of the plan's pendulums, unless `memory` has that for this device and kernel.
Timing remembered_timing(Engine& engine, const Plan& plan, const std::string& device,
                         const std::filesystem::path& memory);

}  // namespace swingmap
