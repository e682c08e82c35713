#pragma once

#include "core/base/progress.hpp"
#include "core/output/reports/report.hpp"
#include "core/scene/scene.hpp"

namespace swingmap {

/// Throws InputError unless the scene is of separate pendulums. `what` names the instrument.
void check_measurable(const Scene& scene, std::string_view what);

/// A time that suits these measures, for a scene that has not chosen one.
Number time_to_measure(const Scene& scene);

/// Of the pendulum at the view's centre.
Report spectrum_report(const Scene& scene, const Progress& progress);

/// For a map that has outcomes, each outcome's share and the uncertainty exponent; otherwise the
/// chaotic share.
Report shares_report(const Scene& scene, std::size_t samples, const Progress& progress);

}  // namespace swingmap
