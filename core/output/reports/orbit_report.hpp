#pragma once

#include "core/output/reports/section_report.hpp"

namespace swingmap {

/// An orbit as a user asks for it.
struct OrbitOrder {
  std::optional<double> period;  ///< A guess; 0 for an equilibrium.
  std::string sweep;             ///< NAME=FROM:TO, or empty.
  std::string plot;              ///< As in a SectionOrder.
  bool is_drawn = false;         ///< A sweep's plot takes a bifurcation diagram too.
};

/// The orbit nearest to the view's centre, or with a sweep its branch. Throws InputError or
/// Failure.
Report orbit_report(const Scene& scene, const OrbitOrder& order, const Progress& progress);

}  // namespace swingmap
