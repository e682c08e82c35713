#pragma once

#include "core/base/progress.hpp"
#include "core/output/reports/report.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// Throws InputError unless the scene is of separate pendulums. `what` names the instrument.
void check_measurable(const Scene& scene, std::string_view what);

/// With units, what is far below them is given as 0.
std::string state_text(const Model& model, std::span<const double> state, const Units* units);

/// Of the pendulum at the view's centre. If it chooses the time, it gives the scene that and its
/// skip.
Report spectrum_report(Scene& scene, bool chooses_time, const Progress& progress);

/// For a map that has outcomes, each outcome's share and the uncertainty exponent; otherwise the
/// chaotic share.
Report shares_report(const Scene& scene, std::size_t samples, const Progress& progress);

}  // namespace swingmap
