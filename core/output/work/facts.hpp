#pragma once

#include "core/compute/runs/pieces.hpp"
#include "core/output/work/work_folder.hpp"

namespace swingmap {

/// A job without this fact steps every pendulum all the way.
inline constexpr const char* shortcuts_fact = "shortcuts";

/// All that decides a sampling's values, spelt the same however it was typed. What is at its
/// default is left out, so that folders outlive new settings.
Facts simulation_facts(const Sampling& sampling);
/// All that then decides the picture.
Facts picture_facts(const Scene& scene);

}  // namespace swingmap
